"""Names for built-in types, and two small classes."""

from __future__ import annotations

from runtime.mapping_proxy import mappingproxy
from runtime.simple_namespace import SimpleNamespace as SimpleNamespace

NoneType = type(None)
EllipsisType = type(...)
NotImplementedType = type(NotImplemented)
FunctionType = LambdaType = type(lambda: None)
GeneratorType = type(item for item in (None,))
MappingProxyType = mappingproxy
