"""Inputs that hold objects: running their constructors, and their classes' invariants."""

from __future__ import annotations

from _native import (
    definition,
    holds_only_constants,
    identity,
    may_hold_objects,
    own_attributes,
    parameters,
    payload,
    set_own,
    under_approximate,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CONTAINERS = (list, tuple, set, frozenset, dict)


class Recipe:
    """Stands where a symbolic value has an object that a call must make."""

    callee: Any
    names: tuple[str, ...]  # empty for an argument that is passed by position
    arguments: tuple[Any, ...]
    caveat: str  # the approximation to note if the object holds anything that can change


def build(value: Any) -> Any:
    """The value with each recipe in it carried out."""
    if type(value) is Recipe:
        return _follow(value)
    if type(value) in _CONTAINERS:
        if not may_hold_objects(value):
            return value
        if type(value) is dict:
            return {build(key): build(item) for key, item in value.items()}
        return type(value)([build(item) for item in value])
    if isinstance(value, tuple):
        return tuple.__new__(type(value), build(payload(value)))
    if definition(type(value), "__dataclass_fields__") is not None:
        for name, field in own_attributes(value).items():
            set_own(value, name, build(field))
    return value


def _follow(recipe: Recipe) -> Any:
    positional = []
    keywords = {}
    for at, name in enumerate(recipe.names):
        if name:
            keywords[name] = build(recipe.arguments[at])
        else:
            positional.append(build(recipe.arguments[at]))
    made = recipe.callee(*positional, **keywords)
    if recipe.caveat and not all(_is_constant(part) for part in _parts(made)):
        under_approximate(recipe.caveat)
    return made


def _is_enum(value: object) -> bool:
    return definition(type(value), "_member_map_") is not None


def _parts(instance: object) -> list[Any]:
    parts = list(own_attributes(instance).values())
    return [*parts, payload(instance)] if isinstance(instance, _CONTAINERS) else parts


def _is_constant(value: Any) -> bool:
    if type(value) in (tuple, frozenset):
        return holds_only_constants(value)
    if identity(value) is None and definition(type(value), "__func__") is not None:
        return _is_constant(value.__self__)
    return identity(value) is None or isinstance(value, type) or _is_enum(value)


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
