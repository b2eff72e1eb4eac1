"""`isinstance` and `issubclass`, where a metaclass may have a say."""

from __future__ import annotations

from _native import (
    alias_parts,
    apparent_class,
    is_stand_in,
    overrides,
    payload,
    special,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def is_instance(value: object, classes: Any) -> bool:
    kind = apparent_class(value)
    if kind is classes:
        return True
    if isinstance(classes, type) and not overrides(type(classes), "__instancecheck__"):
        if classes in kind.__mro__:
            return True
        claimed = getattr(value, "__class__", None) if overrides(kind, "__class__") else None
        return isinstance(claimed, type) and classes in claimed.__mro__
    options = _options(classes, "isinstance")
    if options is None:
        return bool(special(classes, "__instancecheck__")(value))
    return any(isinstance(value, option) for option in options)


def is_subclass(cls: Any, classes: Any) -> bool:
    if is_stand_in(cls) and not isinstance(cls, type):
        unsupported(f"{cls.__name__} as a class is not modelled")
    options = _options(classes, "issubclass")
    if options is None:
        return bool(special(classes, "__subclasscheck__")(cls))
    return any(issubclass(cls, option) for option in options)


def _options(classes: Any, caller: str) -> Any:
    """What `classes` is made of, or None if it answers for itself."""
    if isinstance(classes, tuple):
        return classes
    parts = alias_parts(payload(classes))
    if parts is not None:
        if parts[0] is not None:
            raise TypeError(f"{caller}() argument 2 cannot be a parameterized generic")
        return parts[1]
    hook = "__instancecheck__" if caller == "isinstance" else "__subclasscheck__"
    if isinstance(classes, type) or overrides(type(classes), hook):
        return None
    if is_stand_in(classes):
        unsupported(f"{classes.__name__} as a class is not modelled")
    raise TypeError(f"{caller}() arg 2 must be a type, a tuple of types, or a union")
