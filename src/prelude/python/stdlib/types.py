"""Names for built-in types, and two small classes."""

from __future__ import annotations

from _native import enter_repr, leave_repr
from runtime.mapping_proxy import mappingproxy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


NoneType = type(None)
EllipsisType = type(...)
NotImplementedType = type(NotImplemented)
FunctionType = LambdaType = type(lambda: None)
GeneratorType = type(item for item in (None,))


class SimpleNamespace:
    __unmodelled__ = ()

    def __init__(self, /, **attributes: object) -> None:
        self.__dict__.update(attributes)

    def __eq__(self, other: object) -> Any:
        return vars(self) == vars(other) if isinstance(other, SimpleNamespace) else NotImplemented

    def __repr__(self) -> str:
        title = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        if not enter_repr(self):
            return f"{title}(...)"
        try:
            shown = ", ".join([f"{name}={value!r}" for name, value in vars(self).items()])
        finally:
            leave_repr()
        return f"{title}({shown})"


MappingProxyType = mappingproxy
