"""Classes that have a metaclass, keywords, generic bases or an `__init_subclass__` above them."""

from __future__ import annotations

from _native import (
    apparent_class,
    class_body,
    current_frame,
    definition,
    get_own,
    identity,
    make_class,
    overrides,
    recall,
    set_class_body,
    unsupported,
)
from runtime.set_names import announce_names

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
    namespace = {} if prepare is None else prepare(name, bases, **keywords)
    if definition(type(namespace), "__getitem__") is None:
        title = metaclass.__name__ if isinstance(metaclass, type) else "<metaclass>"
        raise TypeError(
            f"{title}.__prepare__() must return a mapping, not {type(namespace).__name__}"
        )
    cell = body(namespace)
    if cell is not None:
        namespace["__classcell__"] = cell
    if resolved is not None:
        namespace["__orig_bases__"] = written
    cls = metaclass(name, bases, namespace, **keywords)
    if isinstance(cls, type) and identity(cls) is not None:
        if cell is not None:
            _check_cell(cell, name, cls)
        set_class_body(cls, body)
    return cls


def _check_cell(cell: Any, name: str, cls: type) -> None:
    try:
        held = cell.cell_contents
    except ValueError:
        raise RuntimeError(f"__class__ not set defining {name!r} as {cls!r}") from None
    if held is not cls:
        raise TypeError(f"__class__ set to {held!r} defining {name!r} as {cls!r}")


def _keep_origin(cls: type) -> None:
    """A decorator that adds slots makes its class anew. The contracts and scope are the same."""
    original = recall("latest class")
    if original is not None and all(
        [
            get_own(original, "__module__") == get_own(cls, "__module__"),
            original.__name__ == cls.__name__,
        ]
    ):
        set_class_body(cls, class_body(original))


def create(metaclass: Any, name: Any, bases: Any, namespace: Any, /, **keywords: Any) -> Any:
    """`type.__new__`."""
    if not (isinstance(name, str) and isinstance(bases, tuple) and isinstance(namespace, dict)):
        raise TypeError("type.__new__() takes a str, a tuple and a dict")
    if any([not isinstance(base, type) and hasattr(base, "__mro_entries__") for base in bases]):
        raise TypeError("type() doesn't support MRO entry resolution; use types.new_class()")
    metaclass, asked = _most_derived(metaclass, bases), metaclass
    if metaclass is not asked and overrides(metaclass, "__new__"):
        return metaclass.__new__(metaclass, name, bases, namespace, **keywords)
    names = dict(dict.items(namespace))
    caller = None if "__module__" in names else current_frame(0)
    if caller is not None and "__name__" in caller.f_globals:
        names["__module__"] = caller.f_globals["__name__"]
    if overrides(metaclass, "mro"):
        unsupported("a metaclass's own order of ancestors is not modelled")
    if type(names.get("__doc__")) is str:
        names["__doc__"].encode()  # CPython keeps it in UTF-8 too
    cls = make_class(metaclass, name, bases, names)
    _keep_origin(cls)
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
