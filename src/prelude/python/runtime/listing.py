"""The names that `dir` lists by default."""

from __future__ import annotations

from _native import (
    apparent_class,
    get_own,
    is_stand_in,
    namespace_copy,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OF_PYTHON_CLASSES = ("__annotations__", "__slots__", "__weakref__")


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


def _defined_by(cls: type) -> list[str]:
    names = list(namespace_copy(cls))
    if not is_stand_in(cls):
        return names
    lacking = get_own(cls, "__unmodelled__")
    if lacking is None:
        unsupported(f"dir() of a {cls.__name__} is not modelled")
    hidden = _OF_PYTHON_CLASSES + ("__module__",) * (cls.__module__ == "builtins")
    shown = [name for name in names if name.endswith("__") or name[0] != "_"]
    return [*[name for name in shown if name not in hidden], *lacking]
