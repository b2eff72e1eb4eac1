"""`_string`: the parser of `str.format`, as `string.Formatter` uses it."""

from __future__ import annotations

from _native import as_str, type_name
from runtime.fields import read_name, read_template

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected str, got {type_name(value)}")
    return as_str(value)


def formatter_parser(template: str, /) -> Iterator[tuple[str, str | None, str | None, str | None]]:
    return (
        (literal, name, None if name is None else spec, conversion or None)
        for literal, name, spec, conversion in read_template(_text(template))
    )


def formatter_field_name_split(name: str, /) -> tuple[int | str, Iterator[tuple[bool, Any]]]:
    return read_name(_text(name))
