"""The names that `dir` lists by default, among which a symbolic name is sought."""

from __future__ import annotations

from _native import (
    apparent_class,
    get_own,
    is_model,
    is_stand_in,
    namespace_copy,
    overrides,
    special,
    type_name,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FORWARDING = ("GenericAlias", "method", "super")


def names_in_class(cls: type) -> dict[str, None]:
    names: dict[str, None] = {}
    for ancestor in cls.__mro__:
        names.update(dict.fromkeys(_defined_by(ancestor)))
    return names


def names_in_object(holder: Any) -> dict[str, None]:
    own = getattr(holder, "__dict__", None)
    names = dict.fromkeys(own) if isinstance(own, dict) else {}
    claimed = getattr(holder, "__class__", None)
    return names | names_in_class(claimed if isinstance(claimed, type) else apparent_class(holder))


def attribute_by_symbol(holder: Any, name: str) -> Any:
    cls = apparent_class(holder)
    if overrides(cls, "__getattribute__"):
        unsupported("a symbolic attribute name is not modelled for this class")
    if cls.__name__ in _FORWARDING or (cls.__name__ == "module" and is_model(holder)):
        unsupported(f"a symbolic attribute name is not modelled for this {cls.__name__}")
    own = names_in_class(holder) if isinstance(holder, type) else getattr(holder, "__dict__", {})
    for known in [*own, *names_in_class(cls)]:
        if name == known:
            return getattr(holder, known)
    fallback = (
        own.get("__getattr__") if cls.__name__ == "module" else special(holder, "__getattr__")
    )
    if fallback is None:
        raise AttributeError(f"'{type_name(holder)}' object has no attribute '{name}'")
    return fallback(name)


def _defined_by(cls: type) -> list[str]:
    names = list(namespace_copy(cls))
    if not is_stand_in(cls):
        return names
    lacking = get_own(cls, "__unmodelled__")
    if lacking is None:
        unsupported(f"dir() of a {cls.__name__} is not modelled")
    return [*[name for name in names if name.endswith("__") or name[0] != "_"], *lacking]
