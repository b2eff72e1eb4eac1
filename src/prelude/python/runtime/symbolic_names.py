"""Attributes whose name is symbolic. The path forks over the names that the object has."""

from __future__ import annotations

from _native import (
    apparent_class,
    assume,
    definition,
    is_certain,
    is_model,
    is_symbolic_name,
    is_tool_of_model,
    is_unknown,
    namespace_set,
    overrides,
    special,
    spill_attributes,
    type_name,
    under_approximate,
    unsupported,
)
from runtime.listing import names_in_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FORWARDING = ("GenericAlias", "method", "super")


def get(holder: Any, name: str) -> Any:
    cls = apparent_class(holder)
    try:
        if overrides(cls, "__getattribute__"):
            return special(holder, "__getattribute__")(name)
        return get_plainly(holder, name)
    except AttributeError:
        is_module = cls.__name__ == "module"
        fallback = vars(holder).get("__getattr__") if is_module else special(holder, "__getattr__")
        if fallback is None:
            raise
    return fallback(name)


def get_plainly(holder: Any, name: str, /) -> Any:
    """`object.__getattribute__`."""
    cls = apparent_class(holder)
    if cls.__name__ in _FORWARDING:
        unsupported(f"a symbolic attribute name is not modelled for this {cls.__name__}")
    own = names_in_class(holder) if isinstance(holder, type) else _own_entries(holder)
    is_partial = cls.__name__ == "module" and is_model(holder)
    for known in [*_constants_among(own), *names_in_class(cls)]:
        if name == known and not (is_partial and known in own and is_tool_of_model(holder, known)):
            return object.__getattribute__(holder, known)
    if is_partial:
        unsupported(f"a symbolic name that the model of {holder.__name__} lacks is not modelled")
    if not isinstance(holder, type) and name in own:
        return own[name]
    raise _missing(holder, name)


def set_plainly(holder: Any, name: str, /, *value: object) -> None:
    """`object.__setattr__`, or `object.__delattr__` if there is no value."""
    cls = apparent_class(holder)
    if isinstance(holder, type):
        unsupported("assigning to a class by a symbolic name is not modelled")
    # Nobody would mend a failure that takes a name which replaces a part of the object itself.
    is_ordinary = (name != "__class__") & (name != "__dict__") & (name != "__weakref__")
    if not is_certain(is_ordinary):
        under_approximate("a symbolic attribute name is not tried as __class__ or __dict__")
        assume(is_ordinary)
    assign: Any = object.__setattr__ if value else object.__delattr__
    for known in [*_constants_among(_own_entries(holder)), *_descriptors_of(cls)]:
        if name == known:
            assign(holder, known, *value)
            return
    if definition(cls, "__dict__") is None or not (value or name in _own_entries(holder)):
        raise _missing(holder, name)
    set_entry(holder, name, *value)


def set_entry(holder: Any, name: str, /, *value: object) -> None:
    """Sets or deletes an entry of `vars(holder)`."""
    if type_name(holder) == "module":
        for known in list(vars(holder)):
            if name == known:
                return namespace_set(holder, known, *value)
    entries = spill_attributes(holder)
    if value:
        entries[name] = value[0]
    else:
        entries.pop(name, None)
    return None


def _own_entries(holder: object) -> Any:
    has_dict = definition(apparent_class(holder), "__dict__") is not None
    return object.__getattribute__(holder, "__dict__") if has_dict else {}


def _constants_among(names: Any) -> list[str]:
    return [name for name in names if not is_symbolic_name(name)]


def _descriptors_of(cls: type) -> list[str]:
    return [name for name in names_in_class(cls) if _takes_assignment(definition(cls, name))]


def _takes_assignment(member: object) -> bool:
    if is_unknown(member):
        return True
    return any([definition(type(member), hook) is not None for hook in ("__set__", "__delete__")])


def _missing(holder: object, name: str) -> AttributeError:
    return AttributeError(f"'{type_name(holder)}' object has no attribute '{name}'")
