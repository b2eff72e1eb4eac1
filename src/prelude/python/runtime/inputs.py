"""Inputs that hold objects: making them, and their classes' invariants."""

from __future__ import annotations

from _native import (
    definition,
    holds_only_constants,
    identity,
    make_instance,
    may_hold_objects,
    own_attributes,
    parameters,
    payload,
    set_end_display,
    set_own,
    unknown,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CONTAINERS = (list, tuple, set, frozenset, dict)


def validated(record: Any, validator: Any) -> Any:
    validator(record)
    return record


def make_dict(keys_and_values: tuple[Any, ...]) -> dict[Any, Any]:
    return {
        keys_and_values[at]: keys_and_values[at + 1] for at in range(0, len(keys_and_values), 2)
    }


def make_set(items: tuple[Any, ...]) -> set[Any]:
    """As a display of these items makes it, which decides the order of iteration."""
    made = set(items)
    if holds_only_constants(items):
        set_end_display(made)
    return made


def make_frozenset(items: tuple[Any, ...]) -> frozenset[Any]:
    return frozenset(make_set(items))


def _is_enum(value: object) -> bool:
    return definition(type(value), "_member_map_") is not None


def _parts(instance: object) -> list[Any]:
    parts = list(own_attributes(instance).values())
    return [*parts, payload(instance)] if isinstance(instance, _CONTAINERS) else parts


def meets_invariants(value: Any, tests: tuple[Any, ...], around: tuple[Any, ...] = ()) -> bool:
    """`around` has the identities of the objects that hold `value`, since they may form a cycle."""
    if type(value) in _CONTAINERS:
        if not may_hold_objects(value):
            return True
        if type(value) is dict and not all(
            meets_invariants(item, tests, around) for item in value.values()
        ):
            return False
        return all(meets_invariants(item, tests, around) for item in value)
    if identity(type(value)) is None or isinstance(value, type):
        return True
    if _is_enum(value) or identity(value) in around:
        return True
    for part in _parts(value):
        if not meets_invariants(part, tests, (*around, identity(value))):
            return False
    for cls, test in tests:
        if cls in type(value).__mro__ and not (test(value) if parameters(test) else test()):
            return False
    return True


def unseen() -> Any:
    return unknown("a proof has left this input open")


def with_unseen_state(cls: type, names: tuple[str, ...]) -> Any:
    made = make_instance(cls)
    for name in names:
        set_own(made, name, unseen())
    return made
