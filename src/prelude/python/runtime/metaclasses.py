"""Classes that have a metaclass, keywords, generic bases or an `__init_subclass__` above them."""

from __future__ import annotations

from _native import (
    alias_parts,
    is_stand_in,
    make_class,
    overrides,
    set_class_body,
    set_own,
    special,
    unsupported,
)
from runtime.classes import announce_names, run_body
from runtime.gaps import CALLERS_MODULE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def build(body: Any, name: str, written: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    bases = _resolve_bases(written)
    metaclass = keywords.pop("metaclass", type)
    if isinstance(metaclass, type):
        metaclass = _most_derived(metaclass, bases)
    prepare = getattr(metaclass, "__prepare__", None)
    namespace = run_body(body, {} if prepare is None else prepare(name, bases, **keywords))
    if any(alias_parts(base) is not None for base in written):
        namespace["__orig_bases__"] = written
    cls = metaclass(name, bases, namespace, **keywords)
    if isinstance(cls, type):
        set_class_body(cls, body)
    return cls


def create(metaclass: Any, name: Any, bases: Any, namespace: Any, /, **keywords: Any) -> Any:
    """`type.__new__`."""
    if not (isinstance(name, str) and isinstance(bases, tuple) and isinstance(namespace, dict)):
        raise TypeError("type.__new__() takes a str, a tuple and a dict")
    winner = _most_derived(metaclass, bases)
    if winner is not metaclass:
        return winner.__new__(winner, name, bases, namespace, **keywords)
    if overrides(metaclass, "mro"):
        unsupported("a metaclass's own mro() is not modelled")
    cls = make_class(metaclass, name, bases, dict(dict.items(namespace)))
    # Without it, the class would show the `__module__` of its base or of its metaclass.
    if metaclass is not type and "__module__" not in namespace:
        set_own(cls, "__module__", CALLERS_MODULE)
    announce_names(cls)
    super(cls, cls).__init_subclass__(**keywords)
    return cls


def _resolve_bases(written: tuple[Any, ...]) -> tuple[Any, ...]:
    bases: list[Any] = []
    for base in written:
        parts = alias_parts(base)
        origin = base if parts is None else parts[0]
        entries = None if isinstance(origin, type) else special(origin, "__mro_entries__")
        bases += (origin,) if entries is None else entries(written)
    return tuple(
        [base for at, base in enumerate(bases) if not _is_needless_generic(base, bases[at + 1 :])]
    )


def _is_needless_generic(base: Any, later: list[Any]) -> bool:
    if not isinstance(base, type):
        unsupported(f"a base class that is a {type(base).__name__} is not modelled")
    return (
        is_stand_in(base)
        and base.__name__ == "Generic"
        and any(isinstance(other, type) and base in other.__mro__ for other in later)
    )


def _most_derived(metaclass: Any, bases: tuple[Any, ...]) -> Any:
    for base in bases:
        if issubclass(type(base), metaclass):
            metaclass = type(base)
        elif not issubclass(metaclass, type(base)):
            raise TypeError(
                "metaclass conflict: the metaclass of a derived class must be a (non-strict) "
                "subclass of the metaclasses of all its bases"
            )
    return metaclass
