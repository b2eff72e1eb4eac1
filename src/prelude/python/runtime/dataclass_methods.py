"""The methods that `dataclass` gives a class."""

from __future__ import annotations

from _native import definition, enter_repr, leave_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


MISSING = object()

_COMPARISONS: dict[str, Any] = {
    "__eq__": lambda left, right: left == right,
    "__lt__": lambda left, right: left < right,
    "__le__": lambda left, right: left <= right,
    "__gt__": lambda left, right: left > right,
    "__ge__": lambda left, right: left >= right,
}


class FrozenInstanceError(AttributeError):
    __unmodelled__ = ()


def _is_required(field: Any) -> bool:
    return field.default is MISSING and field.default_factory is MISSING


def make_init(cls: type, fields: list[Any], frozen: bool, has_slots: bool) -> Any:
    positional = [field for field in fields if field.init and not field.kw_only]
    for earlier, later in zip(positional, positional[1:]):  # noqa: RUF007
        if _is_required(later) and not _is_required(earlier):
            raise TypeError(f"non-default argument {later.name!r} follows default argument")
    order = tuple([field.name for field in positional])
    accepted = tuple([field.name for field in fields if field.init])
    required = tuple([field.name for field in fields if field.init and _is_required(field)])
    plan = tuple([(field.name, field) for field in fields])
    title = cls.__qualname__ + ".__init__()"
    has_post_init = definition(cls, "__post_init__") is not None
    assign: Any = object.__setattr__ if frozen else setattr

    def __init__(self: Any, /, *arguments: Any, **given: Any) -> None:
        if len(arguments) > len(order):
            raise TypeError(
                f"{title} takes {len(order) + 1} positional arguments "
                f"but {len(arguments) + 1} were given"
            )
        for name in given:
            if name not in accepted:
                raise TypeError(f"{title} got an unexpected keyword argument '{name}'")
        for at in range(len(arguments)):
            if order[at] in given:
                raise TypeError(f"{title} got multiple values for argument '{order[at]}'")
            given[order[at]] = arguments[at]
        for name in required:
            if name not in given:
                raise TypeError(f"{title} missing a required argument: '{name}'")
        passed_on = []
        for name, field in plan:
            if field.role == "InitVar":
                passed_on.append(given.get(name, field.default))
            elif name in given:
                assign(self, name, given[name])
            elif field.default_factory is not MISSING:
                assign(self, name, field.default_factory())
            elif field.default is not MISSING and (field.init or has_slots):
                assign(self, name, field.default)
        if has_post_init:
            self.__post_init__(*passed_on)

    return __init__


def _values(instance: object, names: list[str]) -> tuple[Any, ...]:
    return tuple([getattr(instance, name) for name in names])


def make_repr(names: list[str]) -> Any:
    def __repr__(self: object) -> str:
        if not enter_repr(self):
            return "..."
        try:
            shown = ", ".join([f"{name}={getattr(self, name)!r}" for name in names])
        finally:
            leave_repr()
        return f"{type(self).__qualname__}({shown})"

    return __repr__


def make_comparison(method: str, names: list[str]) -> Any:
    compare = _COMPARISONS[method]

    def comparison(self: object, other: object) -> Any:
        if type(other) is not type(self):
            return NotImplemented
        return compare(_values(self, names), _values(other, names))

    return comparison


def make_hash(names: list[str]) -> Any:
    def __hash__(self: object) -> int:
        return hash(_values(self, names))

    return __hash__


def make_guard(cls: Any, method: str, names: list[str]) -> Any:
    """The `__setattr__` or `__delattr__` of a frozen class."""
    action = "assign to" if method == "__setattr__" else "delete"

    def guard(self: object, name: str, *value: object) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot {action} field {name!r}")
        getattr(super(cls, self), method)(name, *value)

    return guard
