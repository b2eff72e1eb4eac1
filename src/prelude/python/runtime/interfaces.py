"""The classes that fit a protocol or an abstract container without naming it as their base."""

from __future__ import annotations

from _native import definition
from runtime.annotations import is_protocol, name_of
from runtime.collaborators import open_members
from runtime.library_recipes import arity_of
from runtime.recipes import Guessed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def fitting(interface: Any, tested: tuple[Any, ...]) -> tuple[Any, ...]:
    """Those of the classes that fit the interface, and that it does not stand for anyway."""
    if arity_of(name_of(interface)) is None and name_of(interface) != "Callable":
        others = [each for each in tested if interface not in each.__mro__]
    else:  # their own recipes see to the built-in types
        others = [each for each in tested if each.__module__ != "builtins"]
    return tuple([each for each in others if each is not interface and _fits(interface, each)])


def annotations_of(interface: Any, arguments: tuple[Any, ...], kinds: tuple[Any, ...]) -> Any:
    """For the instances of those classes that fit `interface[arguments]`."""
    return [_annotation_of(interface, arguments, each) for each in kinds]


def _annotation_of(interface: Any, arguments: tuple[Any, ...], cls: Any) -> Any:
    arity = arity_of(name_of(cls))
    if arity_of(name_of(interface)) and arguments and arity and arity >= len(arguments):
        return cls[(*arguments, object)[:arity]]
    # Nothing says that its items or its results have the declared types.
    return Guessed(cls, f"a {interface.__name__}")


def _fits(interface: Any, cls: Any) -> bool:
    if not is_protocol(interface):
        return issubclass(cls, interface)
    may_have_data = cls.__module__ != "builtins"
    return all(
        [
            definition(cls, name) is not None
            or (may_have_data and (member is None or isinstance(member, property)))
            for name, (_, member) in open_members(interface).items()
        ]
    )
