"""In a model, `globals()` would give those of the program that has called it."""

from __future__ import annotations

from _native import recall, set_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


def add_globals(module_name: str, values: Mapping[str, object]) -> None:
    module = recall("sys.modules")[module_name]
    for name in values:
        set_own(module, name, values[name])
