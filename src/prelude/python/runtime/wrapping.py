"""What decorators of the prelude share."""

from __future__ import annotations

from _native import own_attributes, parameters, set_own, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def disguise(wrapper: Any, wrapped: Any) -> Any:
    """Makes `wrapper` pass for `wrapped`, as `functools.wraps` does."""
    for name, value in own_attributes(wrapped).items():
        set_own(wrapper, name, value)
    for name in ("__name__", "__qualname__", "__module__", "__doc__"):
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    set_own(wrapper, "__wrapped__", wrapped)
    return wrapper


def mark_of(function: Any, name: str) -> Any:
    """An attribute of the engine's on the function, or on one that it wraps; or None."""
    attributes = own_attributes(function)
    if name in attributes or "__wrapped__" not in attributes:
        return attributes.get(name)
    return mark_of(attributes["__wrapped__"], name)


def signature(function: Any) -> tuple[tuple[Any, ...], ...]:
    while "__wrapped__" in own_attributes(function):
        function = function.__wrapped__
    found = parameters(function)
    if found is None:
        unsupported(f"the signature of a {type(function).__name__} is not modelled")
    return found


def parameter_names(function: Any) -> list[str]:
    return [parameter[0] for parameter in signature(function)]
