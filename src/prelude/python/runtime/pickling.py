"""How `copy` and `pickle` take an object apart, unless its class says otherwise."""

from __future__ import annotations

from _native import (
    apparent_class,
    definition,
    get_own,
    is_stand_in,
    overrides,
    slots,
    special,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MISSING: Any = object()
_TAKEN_APART = (object, list, dict)


def reduce_for(value: Any, protocol: int) -> Any:
    import copyreg

    if is_stand_in(value) and not isinstance(value, type):
        return value.__name__
    if protocol < 2:
        return copyreg._reduce_ex(value, protocol)  # type: ignore[attr-defined]
    cls = apparent_class(value)
    arguments, keywords = _arguments_of_new(value)
    if arguments is None and built_in_base(cls) not in _TAKEN_APART:
        if built_in_base(cls).__name__ == "iterator":
            unsupported("copying this iterator is not modelled")
        raise TypeError(f"cannot pickle '{cls.__name__}' object")
    if is_stand_in(cls) and not overrides(cls, "__getstate__") and arguments is None:
        unsupported(f"copying a {cls.__name__} is not modelled")
    call: Any = (
        (copyreg.__newobj_ex__, (cls, arguments, keywords))  # type: ignore[attr-defined]
        if keywords
        else (copyreg.__newobj__, (cls, *(arguments or ())))  # type: ignore[attr-defined]
    )
    return (
        *call,
        value.__getstate__(),
        iter(value) if isinstance(value, list) else None,
        iter(value.items()) if isinstance(value, dict) else None,
    )


def built_in_base(cls: type) -> type:
    return next(each for each in cls.__mro__ if not overrides(each, "__doc__"))


def _arguments_of_new(value: Any) -> tuple[Any, Any]:
    if (method := special(value, "__getnewargs_ex__")) is not None:
        pair = method()
        if not isinstance(pair, tuple):
            raise TypeError(f"__getnewargs_ex__ should return a tuple, not '{type(pair).__name__}'")
        if len(pair) != 2:
            raise ValueError(f"__getnewargs_ex__ should return a tuple of len 2, not {len(pair)}")
        if not isinstance(pair[0], tuple) or not isinstance(pair[1], dict):
            raise TypeError("__getnewargs_ex__ should return a tuple and a dict")
        return pair
    if (method := special(value, "__getnewargs__")) is None:
        return None, None
    arguments = method()
    if not isinstance(arguments, tuple):
        raise TypeError(f"__getnewargs__ should return a tuple, not '{type(arguments).__name__}'")
    return arguments, None


def state_of(value: Any) -> Any:
    cls = type(value)
    attributes = dict(value.__dict__) if definition(cls, "__dict__") is not None else None
    filled = {}
    for name in get_own(cls, "__slotnames__") or slots(cls):
        declared_by = getattr(definition(cls, name), "__objclass__", cls)
        if not is_stand_in(declared_by):  # the slots of a model are its own business
            held = getattr(value, name, _MISSING)
            if held is not _MISSING:
                filled[name] = held
    return (attributes or None, filled) if filled else attributes or None
