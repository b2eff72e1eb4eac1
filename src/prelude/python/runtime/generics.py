"""The type variables in `list[T]` and `T | None`, and putting types in their place."""

from __future__ import annotations

from _native import alias, alias_parts, payload
from runtime.versions import ONE_UNION_TYPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def variables_in(arguments: Any) -> tuple[Any, ...]:
    found: list[Any] = []
    for argument in arguments:
        for variable in _variables_of(argument):
            if not any([variable is known for known in found]):
                found.append(variable)
    return tuple(found)


def _variables_of(argument: Any) -> tuple[Any, ...]:
    if isinstance(argument, type):  # a bare generic class has no free variables
        return ()
    if hasattr(argument, "__typing_subst__"):
        return (argument,)
    if isinstance(argument, (list, tuple)):
        return variables_in(argument)
    inner = getattr(argument, "__parameters__", None)
    return inner if isinstance(inner, tuple) else ()


def substitute(generic: Any, key: Any) -> Any:
    origin, arguments = alias_parts(payload(generic))
    variables = variables_in(arguments)
    if not variables:
        raise TypeError(f"{generic!r} is not a generic class")
    values = _spread(key if isinstance(key, tuple) else (key,))
    for variable in variables:
        if (prepare := getattr(variable, "__typing_prepare_subst__", None)) is not None:
            prepared = prepare(generic, values)
            values = prepared if isinstance(prepared, tuple) else (prepared,)
    if len(values) != len(variables):
        amount = "many" if len(values) > len(variables) else "few"
        raise TypeError(
            f"Too {amount} arguments for {generic!r}; "
            f"actual {len(values)}, expected {len(variables)}"
        )
    replaced = _replaced(arguments, list(zip(variables, values, strict=True)))
    if origin is not None:
        return alias(origin, tuple(replaced))
    if ONE_UNION_TYPE:
        return type(int | str)[tuple(replaced)]  # type: ignore[index]
    union = replaced[0]
    for option in replaced[1:]:
        union = union | option
    return union


def _spread(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """`*tuple[int, str]` counts as its items."""
    spread: list[Any] = []
    for value in values:
        is_type = isinstance(value, type)
        items = None if is_type else getattr(value, "__typing_unpacked_tuple_args__", None)
        is_fixed = isinstance(items, tuple) and not (items and items[-1] is ...)
        spread += items if is_fixed else (value,)  # type: ignore[arg-type]
    return tuple(spread)


def _value_of(variable: Any, bindings: list[tuple[Any, Any]]) -> Any:
    return next((value for known, value in bindings if known is variable), variable)


def _replaced(arguments: Any, bindings: list[tuple[Any, Any]]) -> list[Any]:
    replaced: list[Any] = []
    for argument in arguments:
        variables = _variables_of(argument)
        if not variables:
            replaced.append(argument)
        elif isinstance(argument, (list, tuple)):
            replaced.append(type(argument)(_replaced(argument, bindings)))
        elif variables[0] is argument:
            replaced.append(argument.__typing_subst__(_value_of(argument, bindings)))
        else:
            made = argument[_values_for(variables, bindings)]
            is_variadic = getattr(argument, "__typing_is_unpacked_typevartuple__", False)
            replaced += made if is_variadic else (made,)
    return replaced


def _values_for(variables: tuple[Any, ...], bindings: list[tuple[Any, Any]]) -> tuple[Any, ...]:
    values: list[Any] = []
    for variable in variables:
        value = _value_of(variable, bindings)
        is_variadic = hasattr(type(variable), "__iter__") and isinstance(value, tuple)
        values += value if is_variadic else (value,)
    return tuple(values)
