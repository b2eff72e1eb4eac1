"""The named tuples that CPython's C modules make, such as `time.struct_time`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Field:
    def __init__(self, position: int) -> None:
        self._position = position

    def __get__(self, record: Any, owner: object = None) -> Any:
        if record is None:
            return self
        shown = record.n_sequence_fields
        if self._position < shown:
            return record[self._position]
        return record.__everypath_hidden__[self._position - shown]

    def __set__(self, record: Any, value: object) -> None:
        raise AttributeError("readonly attribute")


def _new(cls: Any, sequence: Any, dict: Any = None) -> Any:
    name = f"{cls.__module__}.{cls.__name__}"
    if not hasattr(sequence, "__iter__") and not hasattr(sequence, "__getitem__"):
        raise TypeError("constructor requires a sequence")
    items = tuple(sequence)
    shown, most = cls.n_sequence_fields, cls.n_fields
    if not shown <= len(items) <= most:
        bound = f"at least {shown}" if len(items) < shown else f"at most {most}"
        wanted = f"a {shown}" if shown == most else f"an {bound}"
        raise TypeError(f"{name}() takes {wanted}-sequence ({len(items)}-sequence given)")
    record: Any = tuple.__new__(cls, items[:shown])
    if most > shown:
        missing = [(dict or {}).get(each) for each in cls.__everypath_names__[len(items) :]]
        record.__everypath_hidden__ = (*items[shown:], *missing)
    return record


def _repr(self: Any) -> str:
    fields = ", ".join([f"{name}={item!r}" for name, item in zip(self.__match_args__, self)])
    return f"{type(self).__module__}.{type(self).__name__}({fields})"


def _reduce(self: Any) -> Any:
    hidden = self.__everypath_names__[self.n_sequence_fields :]
    return type(self), (tuple(self), {name: getattr(self, name) for name in hidden})


def struct_sequence(name: str, fields: str, hidden: str = "") -> Any:
    """`name` includes the module. The `hidden` fields are attributes, but no items."""
    module, _, own = name.rpartition(".")
    shown = tuple(fields.split())
    names = (*shown, *hidden.split())
    members: dict[str, Any] = {names[at]: _Field(at) for at in range(len(names))}
    members.update(
        __module__=module,
        __new__=_new,
        __repr__=_repr,
        __reduce__=_reduce,
        __match_args__=shown,
        __everypath_names__=names,
        n_fields=len(names),
        n_sequence_fields=len(shown),
        n_unnamed_fields=0,
    )
    return type(own, (tuple,), members)
