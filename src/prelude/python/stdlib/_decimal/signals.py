"""The conditions that an operation can signal."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class DecimalException(ArithmeticError):
    __module__ = "decimal"
    __unmodelled__ = ()


class Clamped(DecimalException):
    __module__ = "decimal"
    __unmodelled__ = ()


class InvalidOperation(DecimalException):
    __module__ = "decimal"
    __unmodelled__ = ()


class ConversionSyntax(InvalidOperation):
    __module__ = "decimal"
    __unmodelled__ = ()


class DivisionImpossible(InvalidOperation):
    __module__ = "decimal"
    __unmodelled__ = ()


class DivisionUndefined(InvalidOperation, ZeroDivisionError):
    __module__ = "decimal"
    __unmodelled__ = ()


class InvalidContext(InvalidOperation):
    __module__ = "decimal"
    __unmodelled__ = ()


class DivisionByZero(DecimalException, ZeroDivisionError):
    __module__ = "decimal"
    __unmodelled__ = ()


class FloatOperation(DecimalException, TypeError):
    __module__ = "decimal"
    __unmodelled__ = ()


class Inexact(DecimalException):
    __module__ = "decimal"
    __unmodelled__ = ()


class Rounded(DecimalException):
    __module__ = "decimal"
    __unmodelled__ = ()


class Subnormal(DecimalException):
    __module__ = "decimal"
    __unmodelled__ = ()


class Overflow(Inexact, Rounded):
    __module__ = "decimal"
    __unmodelled__ = ()


class Underflow(Inexact, Rounded, Subnormal):
    __module__ = "decimal"
    __unmodelled__ = ()


# Of several that are trapped, the first is raised.
SIGNALS = (
    InvalidOperation,
    FloatOperation,
    DivisionByZero,
    Overflow,
    Underflow,
    Subnormal,
    Inexact,
    Rounded,
    Clamped,
)


class SignalDict(dict):  # type: ignore[type-arg]
    """The flags or the traps of a context."""

    __slots__ = ()

    def __setitem__(self, signal: Any, value: object) -> None:
        if signal not in SIGNALS:
            raise KeyError("valid values for signals are the nine classes of signal")
        dict.__setitem__(self, signal, bool(value))

    def __delitem__(self, signal: Any) -> None:
        raise ValueError("signal keys cannot be deleted")


def signal_dict(chosen: Any) -> SignalDict:
    """Of a list of those that are set, or of a dict of them all."""
    made = SignalDict(dict.fromkeys(SIGNALS, False))
    if isinstance(chosen, list):
        chosen = dict.fromkeys(chosen, True)
    elif not isinstance(chosen, dict):
        raise TypeError("argument must be a signal dict")
    elif len(chosen) != len(SIGNALS):
        raise KeyError("invalid signal dict")
    for signal, value in chosen.items():
        made[signal] = value
    return made


def signal(context: Any, conditions: dict[Any, bool]) -> None:
    """Raises the flag of each condition that holds, and an exception if one is trapped.

    Whether one holds may be symbolic. That forks the path only if it is trapped.
    """
    trapped = []
    for condition, holds in conditions.items():
        flag = InvalidOperation if issubclass(condition, InvalidOperation) else condition
        dict.__setitem__(context._flags_, flag, context._flags_[flag] | holds)
        if context._traps_[flag] and holds:
            trapped.append((SIGNALS.index(flag), condition))
    if trapped:
        trapped.sort()
        raise SIGNALS[trapped[0][0]]([condition for _, condition in trapped])
