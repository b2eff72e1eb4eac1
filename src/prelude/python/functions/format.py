from __future__ import annotations

from _native import format_plainly
from runtime.formatting import format_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def format(value: Any, format_spec: str = "", /) -> str:
    if not isinstance(format_spec, str):
        raise TypeError(f"format() argument 2 must be str, not {type(format_spec).__name__}")
    text = format_plainly(value, format_spec)
    return format_value(value, format_spec) if text is None else text
