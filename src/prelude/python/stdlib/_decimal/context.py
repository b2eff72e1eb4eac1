"""`Context`, and the current one. `public` gives it the operations."""

from __future__ import annotations

from _contextvars import ContextVar

from _native import concrete
from runtime.sequences import to_count

from .rounding import ROUND_HALF_EVEN, ROUND_HALF_UP, checked_mode
from .signals import (
    SIGNALS,
    Clamped,
    DivisionByZero,
    InvalidOperation,
    Overflow,
    SignalDict,
    Underflow,
    signal_dict,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_PREC = MAX_EMAX = 10**18 - 1
MIN_EMIN = -MAX_EMAX
MIN_ETINY = MIN_EMIN - MAX_PREC + 1

_SETTINGS = ("prec", "rounding", "Emin", "Emax", "capitals", "clamp", "flags", "traps")
_RANGES = {
    "prec": (1, MAX_PREC),
    "Emin": (MIN_EMIN, 0),
    "Emax": (0, MAX_EMAX),
    "capitals": (0, 1),
    "clamp": (0, 1),
}
# The operations read the slots, which is faster.
_SLOTS = {name: f"_{name.lower()}_" for name in _SETTINGS}


def _checked(name: str, value: Any) -> Any:
    if name == "rounding":
        return checked_mode(value)
    if name in ("flags", "traps"):
        return signal_dict(value)
    if not isinstance(value, int):
        raise TypeError("an integer is required")
    low, high = _RANGES[name]
    if not low <= to_count(value) <= high:
        raise ValueError(f"valid range for {name} is [{low}, {high}]")
    return concrete(to_count(value))


def _setting(name: str) -> property:
    def read(self: Context) -> Any:
        return getattr(self, _SLOTS[name])

    def write(self: Context, value: Any) -> None:
        if name in ("flags", "traps") and not isinstance(value, dict):
            raise TypeError("argument must be a signal dict")
        setattr(self, _SLOTS[name], _checked(name, value))

    return property(read, write)


def _assign(context: Context, values: tuple[Any, ...]) -> None:
    for name, value in zip(_SETTINGS, values):
        if value is not None:
            setattr(context, _SLOTS[name], _checked(name, value))


def _fill(context: Context, like: Context) -> Context:
    for slot in _SLOTS.values():
        value = getattr(like, slot)
        setattr(context, slot, SignalDict(value) if isinstance(value, dict) else value)
    return context


class Context:
    __module__ = "decimal"
    __unmodelled__ = ("_apply",)
    __slots__ = tuple(_SLOTS.values())
    _capitals_: int
    _clamp_: int
    _emax_: int
    _emin_: int
    _flags_: SignalDict
    _prec_: int
    _rounding_: str
    _traps_: SignalDict

    prec, rounding, Emin, Emax, capitals, clamp, flags, traps = map(_setting, _SETTINGS)

    def __new__(cls, *arguments: Any, **keywords: Any) -> Context:
        made = _fill(object.__new__(cls), DefaultContext)
        made._capitals_ = 1
        return made

    def __init__(
        self,
        prec: int | None = None,
        rounding: str | None = None,
        Emin: int | None = None,
        Emax: int | None = None,
        capitals: int | None = None,
        clamp: int | None = None,
        flags: Any = None,
        traps: Any = None,
    ) -> None:
        _assign(self, (prec, rounding, Emin, Emax, capitals, clamp, flags, traps))

    __new__.__wrapped__ = __init__  # type: ignore[attr-defined]  # for `inspect.signature`

    def Etiny(self) -> int:
        return self._emin_ - self._prec_ + 1

    def Etop(self) -> int:
        return self._emax_ - self._prec_ + 1

    def clear_flags(self) -> None:
        self._flags_.update(dict.fromkeys(SIGNALS, False))

    def clear_traps(self) -> None:
        self._traps_.update(dict.fromkeys(SIGNALS, False))

    def copy(self) -> Context:
        return _fill(object.__new__(Context), self)

    __copy__ = copy

    def _settings_(self) -> list[Any]:
        *plain, flags, traps = [getattr(self, slot) for slot in _SLOTS.values()]
        return [*plain, *[[each for each in SIGNALS if chosen[each]] for chosen in (flags, traps)]]

    def __reduce__(self) -> Any:
        return type(self), tuple(self._settings_())

    def __repr__(self) -> str:
        *plain, flags, traps = self._settings_()
        # Here libmpdec has its own order.
        order = "Clamped InvalidOperation DivisionByZero Inexact FloatOperation"
        order += " Overflow Rounded Subnormal Underflow"
        for chosen in (flags, traps):
            names = [each.__name__ for each in chosen]
            plain.append(f"[{', '.join([name for name in order.split() if name in names])}]")
        return f"Context({', '.join([f'{name}={value}' for name, value in zip(_SETTINGS, plain)])})"


DefaultContext = object.__new__(Context)
_assign(
    DefaultContext,
    (
        28,
        ROUND_HALF_EVEN,
        -999_999,
        999_999,
        1,
        0,
        [],
        [InvalidOperation, DivisionByZero, Overflow],
    ),
)
BasicContext = Context(
    9, ROUND_HALF_UP, traps=[InvalidOperation, DivisionByZero, Overflow, Underflow, Clamped]
)
ExtendedContext = Context(9, traps=[])

_current: ContextVar[Context] = ContextVar("current_context")


def getcontext() -> Context:
    context = _current.get(None)
    if context is None:
        setcontext(DefaultContext)
        return _current.get()
    return context


def setcontext(context: Context, /) -> None:
    if not isinstance(context, Context):
        raise TypeError("argument must be a context")
    if context is DefaultContext or context is BasicContext or context is ExtendedContext:
        context = Context.copy(context)
        context.clear_flags()
    _current.set(context)


def given_or_current(context: Any) -> Context:
    if context is None:
        return getcontext()
    if not isinstance(context, Context):
        raise TypeError("optional argument must be a context")
    return context


class ContextManager:
    __module__ = "decimal"
    __unmodelled__ = ()
    __slots__ = ("_inner_", "_outer_")

    def __init__(self, inner: Context) -> None:
        self._inner_, self._outer_ = inner, getcontext()

    def __enter__(self) -> Context:
        setcontext(self._inner_)
        return self._inner_

    def __exit__(self, *exception: object) -> None:
        setcontext(self._outer_)


def localcontext(ctx: Context | None = None, **settings: Any) -> ContextManager:
    inner = Context.copy(given_or_current(ctx))
    Context.__init__(inner, **settings)
    return ContextManager(inner)
