"""`isinstance` and `issubclass`, where a metaclass may have a say."""

from __future__ import annotations

from _native import (
    alias_parts,
    apparent_class,
    is_stand_in,
    overrides,
    payload,
    recursion_limit,
    special,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_DEEPEST = 900


def is_instance(value: object, classes: Any) -> bool:
    kind = apparent_class(value)
    if kind is classes:
        return True
    options = _options(classes, "isinstance")
    if options is not None:
        return any(isinstance(value, option) for option in options)
    if overrides(type(classes), "__instancecheck__"):
        return bool(special(classes, "__instancecheck__")(value))
    if not isinstance(classes, type):
        _require_class(classes, "isinstance() arg 2 must be a type, a tuple of types, or a union")
        return _descends_from(getattr(value, "__class__", None), classes)
    if type.__subclasscheck__(classes, kind):
        return True
    may_claim = overrides(kind, "__class__") or overrides(kind, "__getattribute__")
    claimed = getattr(value, "__class__", None) if may_claim else None
    return isinstance(claimed, type) and type.__subclasscheck__(classes, claimed)


def is_subclass(cls: Any, classes: Any) -> bool:
    options = _options(classes, "issubclass")
    if options is not None:
        return any(issubclass(cls, option) for option in options)
    if overrides(type(classes), "__subclasscheck__"):
        return bool(special(classes, "__subclasscheck__")(cls))
    if type.__instancecheck__(type, cls) and type.__instancecheck__(type, classes):
        return type.__subclasscheck__(classes, cls)
    _require_class(cls, "issubclass() arg 1 must be a class")
    _require_class(classes, "issubclass() arg 2 must be a class, a tuple of classes, or a union")
    return _descends_from(cls, classes)


def _options(classes: Any, caller: str, depth: int = 0) -> list[Any] | None:
    """What a tuple or a union is made of; else None."""
    parts = alias_parts(payload(classes))
    if parts is not None and parts[0] is not None and depth == 0:
        raise TypeError(f"{caller}() argument 2 cannot be a parameterized generic")
    if type(payload(classes)) is not tuple and (parts is None or parts[0] is not None):
        return None
    if depth > min(_DEEPEST, recursion_limit()):
        raise RecursionError(f"maximum recursion depth exceeded in {caller}()")
    flat = []
    for option in payload(classes) if parts is None else parts[1]:
        inner = _options(option, caller, depth + 1)
        flat += [option] if inner is None else inner
    return flat


def _bases_of(cls: object) -> tuple[Any, ...] | None:
    """Whatever has a tuple of `__bases__` counts as a class."""
    bases = getattr(cls, "__bases__", None)
    return bases if isinstance(bases, tuple) else None


def _require_class(cls: Any, complaint: str) -> None:
    if is_stand_in(cls) and not isinstance(cls, type):
        unsupported(f"{cls.__name__} as a class is not modelled")
    if _bases_of(cls) is None:
        raise TypeError(complaint)


def _descends_from(derived: object, base: object, depth: int = 0) -> bool:
    if derived is base:
        return True
    if depth > _DEEPEST:
        raise RecursionError("maximum recursion depth exceeded in __issubclass__")
    for each in _bases_of(derived) or ():  # noqa: SIM110 (`any` would try to make one formula)
        if _descends_from(each, base, depth + 1):
            return True
    return False
