"""Subscripting an annotation that has type variables, such as `Pair[int]`."""

from __future__ import annotations

from _native import alias, alias_parts, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def substitute(generic: Any, key: Any) -> Any:
    from typing import _as_types  # type: ignore[attr-defined]

    values = _as_types(key if isinstance(key, tuple) else (key,))
    variables: list[Any] = []
    _collect_variables(generic, variables)
    if not variables or len(variables) != len(values):
        unsupported("this subscript on an annotation is not modelled")
    return _replace_variables(generic, variables, values)


def _collect_variables(annotation: Any, found: list[Any]) -> None:
    from typing import TypeVar

    parts = alias_parts(annotation)
    if parts is not None or isinstance(annotation, list):
        for argument in annotation if parts is None else parts[1]:
            _collect_variables(argument, found)
    elif isinstance(annotation, TypeVar) and annotation not in found:
        found.append(annotation)


def _replace_variables(annotation: Any, variables: list[Any], values: tuple[Any, ...]) -> Any:
    from typing import TypeVar

    if isinstance(annotation, TypeVar):
        return values[variables.index(annotation)]
    if isinstance(annotation, list):
        return [_replace_variables(item, variables, values) for item in annotation]
    parts = alias_parts(annotation)
    if parts is None:
        return annotation
    return alias(parts[0], tuple(_replace_variables(list(parts[1]), variables, values)))
