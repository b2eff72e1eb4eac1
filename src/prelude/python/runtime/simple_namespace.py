"""`types.SimpleNamespace`, which the real module takes from `sys.implementation`."""

from __future__ import annotations

from _native import enter_repr, leave_repr
from runtime.versions import NAMESPACE_TAKES_A_MAPPING, OBJECTS_HAVE_REPLACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SimpleNamespace:
    __module__ = "types"
    __unmodelled__ = ()

    def __init__(self, /, *source: Any, **attributes: object) -> None:
        if source and (len(source) > 1 or not NAMESPACE_TAKES_A_MAPPING):
            raise TypeError("no positional arguments expected")
        self.__dict__.update(*source, **attributes)

    def __eq__(self, other: object) -> Any:
        return (
            vars(self) == vars(other)
            if issubclass(type(other), SimpleNamespace)
            else NotImplemented
        )

    def __reduce__(self) -> Any:
        return type(self), (), vars(self)

    def __repr__(self) -> str:
        title = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        if not enter_repr(self):
            return f"{title}(...)"
        try:
            shown = ", ".join([f"{name}={value!r}" for name, value in vars(self).items()])
        finally:
            leave_repr()
        return f"{title}({shown})"

    if OBJECTS_HAVE_REPLACE:

        def __replace__(self, /, **changes: object) -> Any:
            made = type(self)()
            vars(made).update(vars(self), **changes)
            return made
