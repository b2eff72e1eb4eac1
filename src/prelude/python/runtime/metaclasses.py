"""Classes that have a metaclass, keywords, generic bases or an `__init_subclass__` above them."""

from __future__ import annotations

from _native import (
    apparent_class,
    current_frame,
    identity,
    make_class,
    overrides,
    set_class_body,
    unsupported,
)
from runtime.classes import announce_names, run_body

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def build(body: Any, name: str, written: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    resolved = _resolve_bases(written)
    bases = written if resolved is None else resolved
    metaclass = keywords.pop("metaclass", apparent_class(bases[0]) if bases else type)
    if isinstance(metaclass, type):
        metaclass = _most_derived(metaclass, bases)
    prepare = getattr(metaclass, "__prepare__", None)
    namespace = run_body(body, {} if prepare is None else prepare(name, bases, **keywords))
    if resolved is not None:
        namespace["__orig_bases__"] = written
    cls = metaclass(name, bases, namespace, **keywords)
    if isinstance(cls, type) and identity(cls) is not None:
        set_class_body(cls, body)
    return cls


def create(metaclass: Any, name: Any, bases: Any, namespace: Any, /, **keywords: Any) -> Any:
    """`type.__new__`."""
    if not (isinstance(name, str) and isinstance(bases, tuple) and isinstance(namespace, dict)):
        raise TypeError("type.__new__() takes a str, a tuple and a dict")
    if any([not isinstance(base, type) and hasattr(base, "__mro_entries__") for base in bases]):
        raise TypeError("type() doesn't support MRO entry resolution; use types.new_class()")
    metaclass, asked = _most_derived(metaclass, bases), metaclass
    if metaclass is not asked and overrides(metaclass, "__new__"):
        return metaclass.__new__(metaclass, name, bases, namespace, **keywords)
    if overrides(metaclass, "mro"):
        unsupported("a metaclass's own mro() is not modelled")
    names = dict(dict.items(namespace))
    caller = None if "__module__" in names else current_frame(0)
    if caller is not None and "__name__" in caller.f_globals:
        names["__module__"] = caller.f_globals["__name__"]
    cls = make_class(metaclass, name, bases, names)
    announce_names(cls)
    super(cls, cls).__init_subclass__(**keywords)
    return cls


def _resolve_bases(written: tuple[Any, ...]) -> tuple[Any, ...] | None:
    """None if none of them stands for other bases."""
    bases: list[Any] = []
    is_changed = False
    for base in written:
        resolve = None if isinstance(base, type) else getattr(base, "__mro_entries__", None)
        entries = (base,) if resolve is None else resolve(written)
        if not isinstance(entries, tuple):
            raise TypeError("__mro_entries__ must return a tuple")
        bases += entries
        is_changed = is_changed or resolve is not None
    return tuple(bases) if is_changed else None


def _most_derived(metaclass: Any, bases: tuple[Any, ...]) -> Any:
    for base in bases:
        if metaclass in type(base).__mro__:
            metaclass = type(base)
        elif type(base) not in metaclass.__mro__:
            raise TypeError(
                "metaclass conflict: the metaclass of a derived class must be a (non-strict) "
                "subclass of the metaclasses of all its bases"
            )
    return metaclass
