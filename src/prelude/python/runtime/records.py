"""The class that a `typing.NamedTuple` declares."""

from __future__ import annotations

from _native import set_own, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_RESERVED = (
    "__new__", "__init__", "__slots__", "__getnewargs__",
    "_fields", "_field_defaults", "_make", "_replace", "_asdict", "_source",
)  # fmt: skip


def make_named_tuple(name: str, namespace: dict[str, Any]) -> Any:
    from collections import namedtuple

    annotations = namespace.get("__annotations__", {})
    defaults: list[Any] = []
    for field in annotations:
        if field in namespace:
            defaults.append(namespace[field])
        elif defaults:
            raise TypeError(f"Non-default namedtuple field {field} cannot follow default field")
    if "__classcell__" in namespace:
        unsupported("super() in a NamedTuple is not modelled")
    make: Any = namedtuple
    cls = make(name, list(annotations), defaults=defaults, module=namespace.get("__module__"))
    set_own(cls, "__annotations__", annotations)
    for key, value in namespace.items():
        if key in _RESERVED:
            raise AttributeError("Cannot overwrite NamedTuple attribute " + key)
        if key not in annotations and key not in ("__annotations__", "__qualname__"):
            set_own(cls, key, value)
    return cls
