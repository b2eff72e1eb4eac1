from __future__ import annotations

from runtime.formatting import format_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def format(value: Any, format_spec: str = "", /) -> str:
    if not isinstance(format_spec, str):
        raise TypeError(f"format() argument 2 must be str, not {type(format_spec).__name__}")
    return format_value(value, format_spec)
