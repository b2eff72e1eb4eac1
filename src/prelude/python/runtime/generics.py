"""Subscripting an annotation that has type variables, such as `Pair[int]`."""

from __future__ import annotations

from typing import Any, TypeVar

from _native import alias, alias_parts, unsupported


def substitute(generic: Any, key: Any) -> Any:
    origin, arguments = alias_parts(generic)
    values = key if isinstance(key, tuple) else (key,)
    if not arguments:
        if origin is not tuple and len(values) != (2 if origin is dict else 1):
            unsupported("this subscript on an annotation is not modelled")
        return alias(origin, key)
    variables: list[Any] = []
    _collect_variables(generic, variables)
    if len(variables) != len(values):
        unsupported("this subscript on an annotation is not modelled")
    return _replace_variables(generic, variables, values)


def _collect_variables(annotation: Any, found: list[Any]) -> None:
    parts = alias_parts(annotation)
    if parts is not None or isinstance(annotation, list):
        for argument in annotation if parts is None else parts[1]:
            _collect_variables(argument, found)
    elif isinstance(annotation, TypeVar) and annotation not in found:
        found.append(annotation)


def _replace_variables(annotation: Any, variables: list[Any], values: tuple[Any, ...]) -> Any:
    if isinstance(annotation, TypeVar):
        return values[variables.index(annotation)]
    if isinstance(annotation, list):
        return [_replace_variables(item, variables, values) for item in annotation]
    parts = alias_parts(annotation)
    if parts is None:
        return annotation
    return alias(parts[0], tuple(_replace_variables(list(parts[1]), variables, values)))
