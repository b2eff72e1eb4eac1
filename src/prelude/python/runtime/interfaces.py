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


def kind_of(interface: Any, arguments: tuple[Any, ...], cls: Any) -> Any:
    """The annotation of the instances of `cls` that fit `interface[arguments]`, or None."""
    is_container = arity_of(name_of(interface)) is not None
    # The rows of the containers have the built-in types, and any other class has its heirs.
    is_covered = cls.__module__ == "builtins" if is_container else interface in cls.__mro__
    if is_covered or not _fits(interface, cls):
        return None
    arity = arity_of(name_of(cls))
    if is_container and arguments and arity is not None and arity >= len(arguments):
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
