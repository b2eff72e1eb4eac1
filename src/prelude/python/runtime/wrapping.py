"""What decorators of the prelude share."""

from __future__ import annotations

from _native import own_attributes, parameters, set_own, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_POSITIONAL_ONLY, _POSITIONAL_OR_KEYWORD, _VAR_POSITIONAL, _KEYWORD_ONLY, _VAR_KEYWORD = range(5)


def disguise(wrapper: Any, wrapped: Any) -> Any:
    """Makes `wrapper` pass for `wrapped`, as `functools.wraps` does."""
    for name, value in own_attributes(wrapped).items():
        set_own(wrapper, name, value)
    for name in ("__name__", "__qualname__", "__module__", "__doc__"):
        if hasattr(wrapped, name):
            set_own(wrapper, name, getattr(wrapped, name))
    set_own(wrapper, "__wrapped__", wrapped)
    return wrapper


def signature(function: Any) -> tuple[tuple[Any, ...], ...]:
    while "__wrapped__" in own_attributes(function):
        function = function.__wrapped__
    found = parameters(function)
    if found is None:
        unsupported(f"the signature of a {type(function).__name__} is not modelled")
    return found


def parameter_names(function: Any) -> list[str]:
    return [parameter[0] for parameter in signature(function)]


def named_arguments(
    declared: tuple[tuple[Any, ...], ...], arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> dict[str, Any]:
    """The arguments of a call by name, with defaults. One that is missing stays out."""
    named = dict(keywords)
    for at, (name, kind, *default) in enumerate(declared):
        if kind == _VAR_POSITIONAL:
            named[name] = arguments[at:]
        elif kind == _VAR_KEYWORD:
            others = [parameter[0] for parameter in declared]
            named[name] = {key: value for key, value in keywords.items() if key not in others}
        elif kind != _KEYWORD_ONLY and at < len(arguments):
            named[name] = arguments[at]
        elif default and name not in named:
            named[name] = default[0]
    return named


def holds(condition: Any, /, *arguments: Any, **keywords: Any) -> bool:
    """A clause that raises does not hold."""
    try:
        return bool(condition(*arguments, **keywords))
    except Exception:
        return False


class Record:
    """Values to be read as attributes."""

    def __init__(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            set_own(self, name, value)

    def __getitem__(self, name: str) -> Any:
        return own_attributes(self)[name]
