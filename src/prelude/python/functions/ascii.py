from __future__ import annotations

from _native import is_short, open_text
from runtime.codecs.errors import escape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def ascii(obj: Any, /) -> str:
    text = repr(obj)
    if text.isascii():
        return text
    if not is_short(len(text)):
        return open_text("", "ascii() of a long text")
    return "".join([letter if letter.isascii() else escape(ord(letter)) for letter in text])
