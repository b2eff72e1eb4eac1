"""The module `_weakref`.

The machine counts no references, so a weak reference asks whether its referent lives each time
that it is read. A callback is thus late. That does not show where it only tidies a weak container
of the standard library, since those settle before they count their items. Any other callback is
watched: a path on which it is overdue is unsupported.
"""

from __future__ import annotations

from _native import (
    alias,
    class_of,
    identity,
    lifetimes,
    over_approximate,
    own_attributes,
    payload,
    set_own,
    type_name,
    under_approximate,
    unsupported,
    watch,
    watched,
)
from runtime.finalizers import ignore_exception

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__everypath_complete__ = True

_TIDY_MODULES = ("_weakrefset", "weakref", "logging")
_WEAK_BUILT_INS = ("function", "generator", "coroutine", "async_generator", "module", "code")


class _Registry:
    def __init__(self) -> None:
        # By the identity of their referents.
        self.__everypath_weak__: dict[int, list[Any]] = {}


_registry = _Registry()


def _takes_weak_references(target: object) -> bool:
    kind = class_of(target)
    if isinstance(target, (type, set, frozenset)):
        return True
    if kind.__name__ == "method" or isinstance(target, type(list[int])):
        unsupported(f"a weak reference to a {kind.__name__} is not modelled")
    if identity(kind) is None:
        return kind.__name__ in (*_WEAK_BUILT_INS, "builtin_function_or_method")
    if isinstance(payload(target), (int, tuple, bytes)):
        return False
    classes = [base for base in kind.__mro__ if identity(base) is not None]
    declared = [own_attributes(base).get("__slots__", "__weakref__") for base in classes]
    return any(["__weakref__" in names for names in declared])


def _references_to(target: object) -> list[Any]:
    return _registry.__everypath_weak__.get(identity(target) or 0, [])


def _only_tidies(callback: Any) -> bool:
    """A `finalize` is an instance, and a `WeakMethod` passes its death on."""
    return (
        class_of(callback).__name__ == "function"
        and callback.__module__ in _TIDY_MODULES
        and not callback.__qualname__.startswith("WeakMethod")
    )


def _refer(cls: Any, target: object, callback: Any) -> Any:
    if not _takes_weak_references(target):
        raise TypeError(f"cannot create weak reference to '{type_name(target)}' object")
    others = _references_to(target)
    if callback is None and cls in (ReferenceType, *_PROXY_TYPES):
        for other in others:
            is_plain = type(other) is cls and other.__everypath_callback__ is None
            if is_plain and other.__everypath_weak__ is target:
                return other
    made = object.__new__(cls)
    set_own(made, "__everypath_weak__", target)
    set_own(made, "__everypath_callback__", callback)
    set_own(made, "__everypath_hash__", None)
    _registry.__everypath_weak__[identity(target) or 0] = [made, *others]
    if callback is not None and not _only_tidies(callback) and not isinstance(target, type):
        watch((*watched(), made))
    return made


def _referent(reference: Any) -> Any:
    target = reference.__everypath_weak__
    # A class lies on a cycle, so it lives until the collector runs.
    if target is None or isinstance(target, type):
        return target
    (fate,) = lifetimes((target,))
    if fate == "alive":
        return target
    if fate != "dead":
        unsupported("whether the referent of this weak reference has died is not modelled")
    return None


def _bury(targets: list[Any]) -> None:
    """Clears the references to dead objects, and calls the callbacks of those that are alive."""
    cleared = []
    for target in targets:
        cleared += _registry.__everypath_weak__.pop(identity(target) or 0, [])
    due = [reference for reference in cleared if reference.__everypath_callback__ is not None]
    fates = lifetimes(due)
    for reference in cleared:
        set_own(reference, "__everypath_weak__", None)
    watch(tuple([each for each in watched() if each.__everypath_weak__ is not None]))
    for reference, fate in zip(due, fates):
        callback = reference.__everypath_callback__
        set_own(reference, "__everypath_callback__", None)
        if not _only_tidies(callback):
            over_approximate("the callback of a weak reference runs later than in CPython")
            under_approximate("the callback of a weak reference runs later than in CPython")
        if fate == "alive":
            _call_back(callback, reference)


def _call_back(callback: Any, reference: Any) -> None:
    try:
        callback(reference)
    except BaseException:
        ignore_exception()


def _settle(references: Iterable[Any]) -> None:
    """Buries the dead among their referents."""
    targets = [reference.__everypath_weak__ for reference in references]
    targets = [target for target in targets if not (target is None or isinstance(target, type))]
    fates = lifetimes(targets)
    if "unknown" in fates or "garbage" in fates:
        unsupported("whether the items of this weak container have died is not modelled")
    _bury([target for target, fate in zip(targets, fates) if fate == "dead"])


def _collect() -> None:
    """Buries all that is out of reach. Callbacks may let go of more."""
    while True:
        targets = [each[0].__everypath_weak__ for each in _registry.__everypath_weak__.values()]
        fates = lifetimes(targets)
        if "unknown" in fates:
            unsupported("which objects the collector frees here is not modelled")
        freed = [target for target, fate in zip(targets, fates) if fate != "alive"]
        if not freed:
            return
        _bury(freed)


class ReferenceType:
    __module__ = "weakref"
    __slots__ = ("__everypath_callback__", "__everypath_hash__", "__everypath_weak__")
    __unmodelled__ = ()
    __everypath_weak__: Any
    __everypath_callback__: Any
    __everypath_hash__: int | None

    def __new__(cls, target: object, callback: Any = None, /, **keywords: object) -> Any:
        return _refer(cls, target, callback)

    def __init__(self, target: object, callback: Any = None, /) -> None:
        pass

    def __class_getitem__(cls, item: object) -> Any:
        return alias(cls, item)

    def __call__(self) -> Any:
        return _referent(self)

    @property
    def __callback__(self) -> Any:
        callback = self.__everypath_callback__
        return None if callback is None or _referent(self) is None else callback

    def __hash__(self) -> int:
        if self.__everypath_hash__ is None:
            target = _referent(self)
            if target is None:
                raise TypeError("weak object has gone away")
            set_own(self, "__everypath_hash__", hash(target))
        return self.__everypath_hash__  # type: ignore[return-value]

    def __eq__(self, other: object, /) -> Any:
        if not isinstance(other, ReferenceType):
            return NotImplemented
        mine, theirs = _referent(self), _referent(other)
        return self is other if mine is None or theirs is None else mine == theirs

    def __ne__(self, other: object, /) -> Any:
        if not isinstance(other, ReferenceType):
            return NotImplemented
        mine, theirs = _referent(self), _referent(other)
        return self is not other if mine is None or theirs is None else mine != theirs

    def __repr__(self) -> str:
        target = _referent(self)
        if target is None:
            return f"<weakref at {id(self):#x}; dead>"
        name = getattr(target, "__name__", None)
        label = f" ({name})" if isinstance(name, str) else ""
        return f"<weakref at {id(self):#x}; to '{type_name(target)}' at {id(target):#x}{label}>"

    def __reduce_ex__(self, protocol: object, /) -> Any:
        raise TypeError("cannot pickle 'weakref.ReferenceType' object")


ref = ReferenceType


def _unwrapped(value: Any) -> Any:
    if class_of(value) not in _PROXY_TYPES:
        return value
    target = _referent(value)
    if target is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


def _forwarded(operation: Any) -> Any:
    return lambda *operands: operation(*[_unwrapped(operand) for operand in operands])


def _forward_operators(cls: type) -> None:
    """Only a program that makes a proxy pays for this."""
    import operator

    for name in "add sub mul truediv floordiv mod lshift rshift and xor or matmul".split():  # noqa: SIM905
        operation = getattr(operator, name + "_" * (name in ("and", "or")))
        set_own(cls, f"__{name}__", _forwarded(operation))
        set_own(cls, f"__r{name}__", _forwarded(lambda a, b, operate=operation: operate(b, a)))
        set_own(cls, f"__i{name}__", _forwarded(getattr(operator, f"i{name}")))
    for name in "lt le eq ne gt ge neg pos invert index ipow".split():  # noqa: SIM905
        set_own(cls, f"__{name}__", _forwarded(getattr(operator, name)))
    for function in (abs, bool, bytes, divmod, float, int, iter, len, pow, reversed, str):
        set_own(cls, f"__{function.__name__}__", _forwarded(function))
    set_own(cls, "__rpow__", _forwarded(lambda a, b: b**a))
    set_own(cls, "__rdivmod__", _forwarded(lambda a, b: divmod(b, a)))


class _Proxy:
    __slots__ = ("__everypath_callback__", "__everypath_hash__", "__everypath_weak__")
    __hash__ = None  # type: ignore[assignment]

    def __getattribute__(self, name: str, /) -> Any:
        if name.startswith("__everypath_"):
            return object.__getattribute__(self, name)
        return getattr(_unwrapped(self), name)

    def __setattr__(self, name: str, value: object, /) -> None:
        setattr(_unwrapped(self), name, value)

    def __delattr__(self, name: str, /) -> None:
        delattr(_unwrapped(self), name)

    def __getitem__(self, key: Any, /) -> Any:
        return _unwrapped(self)[_unwrapped(key)]

    def __setitem__(self, key: Any, value: Any, /) -> None:
        _unwrapped(self)[key] = value

    def __delitem__(self, key: Any, /) -> None:
        del _unwrapped(self)[key]

    def __contains__(self, item: Any, /) -> bool:
        return item in _unwrapped(self)

    def __next__(self) -> Any:
        target = _unwrapped(self)
        if not hasattr(type(target), "__next__"):
            raise TypeError(f"Weakref proxy referenced a non-iterator '{type_name(target)}' object")
        return next(target)

    def __repr__(self) -> str:
        target = _referent(self)
        return f"<weakproxy at {id(self):#x} to {type_name(target)} at {id(target):#x}>"


class ProxyType(_Proxy):
    __module__ = "weakref"
    __slots__ = ()


class CallableProxyType(_Proxy):
    __module__ = "weakref"
    __slots__ = ()

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return _unwrapped(self)(*arguments, **keywords)


_PROXY_TYPES = (ProxyType, CallableProxyType)


def proxy(target: object, callback: Any = None, /) -> Any:
    if "__add__" not in own_attributes(_Proxy):
        _forward_operators(_Proxy)
    return _refer(CallableProxyType if callable(target) else ProxyType, target, callback)


def getweakrefs(target: object, /) -> list[Any]:
    references = [each for each in _references_to(target) if each.__everypath_weak__ is target]
    fates = lifetimes(references)
    if "unknown" in fates or "garbage" in fates:
        unsupported("whether these weak references have died is not modelled")
    alive = [reference for reference, fate in zip(references, fates) if fate == "alive"]
    return sorted(alive, key=_rank)


def _rank(reference: Any) -> int:
    """CPython lists the shared reference first, and then the shared proxy."""
    if reference.__everypath_callback__ is not None:
        return 2
    return (
        0
        if class_of(reference) is ReferenceType
        else 1
        if class_of(reference) in _PROXY_TYPES
        else 2
    )


def getweakrefcount(target: object, /) -> int:
    return len(getweakrefs(target))


def _remove_dead_weakref(table: dict[Any, Any], key: object, /) -> None:
    if key in table and _referent(table[key]) is None:
        del table[key]
