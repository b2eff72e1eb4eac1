"""Special methods that all built-in value types share. Each takes its type first."""

from __future__ import annotations

from _native import (
    as_str,
    enter_repr,
    importer,
    is_importing,
    leave_repr,
    make_instance,
    open_text,
    overrides,
    payload,
    recall,
    set_own,
    type_name,
    unknown,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DESCRIPTORS = {
    "classmethod_descriptor": "method",
    "getset_descriptor": "attribute",
    "member_descriptor": "member",
    "method_descriptor": "method",
    "wrapper_descriptor": "slot wrapper",
}


def __new__(owner: Any, cls: Any, /, *arguments: Any, **keywords: Any) -> Any:
    if cls is bool and owner is int:
        raise TypeError("int.__new__(bool) is not safe, use bool.__new__()")
    if owner in (float, tuple, frozenset) and overrides(cls, "__init__"):
        keywords = {}
    value = owner() if owner in (list, dict, set) else owner(*arguments, **keywords)
    return value if cls is owner else make_instance(cls, payload(value))


def __repr__(owner: Any, self: Any, /) -> str:
    content = payload(self)
    if owner in (set, frozenset) and type(self) is not owner:
        if not enter_repr(self):
            return f"{type(self).__name__}(...)"
        try:
            return f"{type(self).__name__}({repr(set(content)) if content else ''})"
        finally:
            leave_repr()
    if owner not in (bool, int, float, str, bytes, tuple, list, dict, set, frozenset, range, slice):
        return _repr_of_other(self)
    return repr(int(content) if owner is int else content)


def _repr_of_other(self: Any) -> str:
    if self is None or self is ... or self is NotImplemented:
        return "None" if self is None else "Ellipsis" if self is ... else "NotImplemented"
    kind = type_name(self)
    if kind == "method":
        name = getattr(self.__func__, "__qualname__", None) or getattr(
            self.__func__, "__name__", "?"
        )
        return f"<bound method {name} of {self.__self__!r}>"
    if kind in _DESCRIPTORS:
        return f"<{_DESCRIPTORS[kind]} '{self.__name__}' of '{self.__objclass__.__name__}' objects>"
    if kind == "builtin_function_or_method" and self.__module__ is not None:
        return f"<built-in function {self.__name__}>"
    if kind in ("builtin_function_or_method", "method-wrapper"):
        return open_text("", "the text of a built-in method")
    unsupported(f"the repr of a {kind} is not modelled")


def __str__(owner: Any, self: Any, /) -> str:
    return as_str(self) if owner is str else str(payload(self))


def __format__(owner: Any, self: Any, specification: str, /) -> str:
    if isinstance(specification, str) and not specification:
        return str(self)
    return format(payload(self), specification)


def __hash__(owner: Any, self: Any, /) -> int:
    return hash(payload(self))


def __getnewargs__(owner: Any, self: Any, /) -> tuple[Any]:
    plain = payload(self)
    if isinstance(plain, (str, bytes)) and plain:
        text: Any = plain
        return (text[:-1] + text[-1:],)  # CPython gives a copy
    return (plain,)


def __reduce__(owner: Any, self: Any, /) -> Any:
    if owner is set or owner is frozenset:
        return type(self), (list(self),), self.__getstate__()
    if owner is range or owner is slice:
        return owner, (self.start, self.stop, self.step)
    if self is ... or self is NotImplemented:
        return repr(self)
    kind = type_name(self)
    if kind in _DESCRIPTORS:
        return getattr, (self.__objclass__, self.__name__)
    if kind == "builtin_function_or_method" and self.__module__ is not None:
        return self.__name__
    if kind in ("builtin_function_or_method", "method", "method-wrapper"):
        return getattr, (self.__self__, self.__name__)
    if not hasattr(self, "__next__"):
        unsupported(f"copying a {kind} is not modelled")
    from runtime.cursors import reduce

    return reduce(self)


def __setstate__(owner: Any, self: Any, state: Any, /) -> None:
    from runtime.cursors import set_state

    set_state(self, state)


def __length_hint__(owner: Any, self: Any, /) -> int:
    from runtime.cursors import length_hint

    return length_hint(self)


def docstring() -> Any:
    """A library that reads one as it is imported only copies it, or looks for its own marks."""
    if importer() == "library" or (importer() and recall("import.is_usual")):
        return "Built into Python."
    return unknown("the docstring of a built-in is not modelled")


def first_weak_reference(self: object) -> Any:
    module = (recall("sys.modules") or {}).get("_weakref")
    references = () if module is None else module.getweakrefs(self)
    return references[0] if references else None


def assign_to_extension_type(cls: type, name: str, /, *value: object) -> None:
    """The models themselves do so as they are imported. CPython refuses it for most types."""
    if not is_importing():
        unsupported(f"changing the class {cls.__name__} is not modelled")
    set_own(cls, name, *value)


def make_for_subclass(method: Any, cls: Any, /, *arguments: Any, **keywords: Any) -> Any:
    """A class method of a built-in type, such as `from_bytes`, called on a subclass."""
    made = method(*arguments, **keywords)
    if type(made) is not dict:
        return cls(made)
    table = cls()
    for key, value in made.items():
        table[key] = value
    return table
