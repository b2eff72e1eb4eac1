"""A message is often symbolic, so it is not split into lines only to be joined again."""

from __future__ import annotations

import traceback

from _native import over_approximate, under_approximate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COLUMNS = "the marks under a line that is not ASCII may differ in CPython"
_module: Any = traceback
_emit = _module._ExceptionPrintContext.emit
_to_letters = _module._byte_offset_to_character_offset


def emit(self: Any, text_gen: Any, margin_char: str | None = None) -> Any:
    if self.exception_group_depth:
        return _emit(self, text_gen, margin_char)
    return (text_gen,) if isinstance(text_gen, str) else text_gen


def _byte_offset_to_character_offset(line: str, offset: int) -> Any:
    """`co_positions` counts letters here, and bytes in CPython."""
    if not line[:offset].isascii():
        over_approximate(_COLUMNS)
        under_approximate(_COLUMNS)
    return _to_letters(line, offset)


_module._ExceptionPrintContext.emit = emit
_module._byte_offset_to_character_offset = _byte_offset_to_character_offset
