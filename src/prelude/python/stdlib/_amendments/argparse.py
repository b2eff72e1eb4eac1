"""A line of help that holds an input was put together, so it is never the object `SUPPRESS`."""

import argparse
from typing import Any

from _native import is_constant_text


def _is_suppressed(part: Any) -> bool:
    return isinstance(part, str) and is_constant_text(part) and part is argparse.SUPPRESS


def _join_parts(self: Any, part_strings: Any) -> str:
    return "".join([part for part in part_strings if part and not _is_suppressed(part)])


_formatter: Any = argparse.HelpFormatter
_formatter._join_parts = _join_parts
