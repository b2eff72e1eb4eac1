from typing import Any

from runtime.formatting import format_value


def format(value: Any, format_spec: str = "", /) -> str:
    if not isinstance(format_spec, str):
        raise TypeError(f"format() argument 2 must be str, not {type(format_spec).__name__}")
    return format_value(value, format_spec)
