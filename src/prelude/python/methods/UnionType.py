"""What `int | None` has of its own. Its other methods are those of `GenericAlias`."""

from __future__ import annotations

from _native import alias, import_module
from methods.GenericAlias import __parameters__  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_Union: Any = type(int | str)


def union_of(key: Any, /) -> Any:
    """`Union[key]`, where that is this type."""
    options: list[Any] = []
    for item in key if type(key) is tuple else (key,):
        for option in item.__args__ if type(item) is _Union else (_as_option(item),):
            if not any([type(known) is type(option) and known == option for known in options]):
                options.append(option)
    if not options:
        raise TypeError("Cannot take a Union of no types.")
    return options[0] if len(options) == 1 else alias(None, tuple(options))


def _as_option(item: Any) -> Any:
    if item is None:
        return type(None)
    if isinstance(item, type) or type(item) is type(list[int]):
        return item
    return import_module("typing")._type_check(item, "Union[arg, ...]: each arg must be a type.")
