"""Fields of modules."""

from __future__ import annotations

from _native import (
    is_importing,
    is_model,
    is_tool_of_model,
    over_approximate,
    set_own,
    under_approximate,
    unsupported,
)
from runtime.own_annotations import annotations_of, annotator_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


__annotate__ = annotator_of


def __annotations__(module: Any, /) -> Any:  # type: ignore[no-redef]
    return annotations_of(module, "__annotations__")


def __init__(self: Any, /, name: str, doc: object = None) -> None:
    if not isinstance(name, str):
        raise TypeError(f"module() argument 'name' must be str, not {type(name).__name__}")
    set_own(self, "__name__", name)
    set_own(self, "__doc__", doc)
    for unset in ("__package__", "__loader__", "__spec__"):
        set_own(self, unset, None)


def __dir__(self: Any, /) -> list[str]:
    names = vars(self)
    if "__dir__" in names or not is_model(self):
        return list(names["__dir__"]() if "__dir__" in names else names)
    if self.__name__ == "builtins":
        from runtime.built_in_names import names_in

        return names_in(self)
    if not is_importing():
        over_approximate(f"CPython's {self.__name__} may have other names")
        under_approximate(f"CPython's {self.__name__} may have other names")
    return [name for name in names if not is_tool_of_model(self, name)]


def __repr__(self: Any, /) -> str:
    names = vars(self)
    if "__file__" not in names and "__spec__" not in names:
        unsupported("the repr of this module is not modelled")
    place = f" from {names['__file__']!r}" if "__file__" in names else ""
    return f"<module {names.get('__name__', '?')!r}{place}>"
