"""Names for built-in types, and two small classes."""

from __future__ import annotations

from _native import enter_repr, leave_repr
from runtime.namespaces import ClassNamespace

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


class MappingProxyType(ClassNamespace):
    _holder: Any

    def __init__(self, mapping: Any) -> None:
        if not hasattr(mapping, "__getitem__") or isinstance(mapping, (list, tuple)):
            raise TypeError("mappingproxy() argument must be a mapping")
        self._holder = mapping

    def _content(self) -> Any:
        return self._holder

    def __iter__(self) -> Any:
        return iter(self._holder)

    def keys(self) -> Any:
        return self._holder.keys()

    def values(self) -> Any:
        return self._holder.values()

    def items(self) -> Any:
        return self._holder.items()
