"""The module `_io`, on the world of one path."""

from __future__ import annotations

from stdlib._io.base import (
    DEFAULT_BUFFER_SIZE,  # noqa: F401
    UnsupportedOperation,  # noqa: F401
    _BufferedIOBase,
    _IOBase,
    _RawIOBase,
    _TextIOBase,
)
from stdlib._io.buffered import BufferedRandom, BufferedReader, BufferedRWPair, BufferedWriter
from stdlib._io.memory import BytesIO, StringIO
from stdlib._io.newlines import IncrementalNewlineDecoder
from stdlib._io.raw import FileIO
from stdlib._io.text import TextIOWrapper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    *("DEFAULT_BUFFER_SIZE", "BlockingIOError", "BufferedRWPair", "BufferedRandom"),
    *("BufferedReader", "BufferedWriter", "BytesIO", "FileIO", "IncrementalNewlineDecoder"),
    *("StringIO", "TextIOWrapper", "UnsupportedOperation", "open", "open_code", "text_encoding"),
]

__everypath_complete__ = True

BlockingIOError = BlockingIOError
open = open

for _class in (
    *(_IOBase, _RawIOBase, _BufferedIOBase, _TextIOBase, FileIO, BytesIO, StringIO, TextIOWrapper),
    *(BufferedReader, BufferedWriter, BufferedRandom, BufferedRWPair, IncrementalNewlineDecoder),
):
    _class.__module__ = __name__
    for _ancestor in _class.__mro__[:-1]:
        _ancestor.__unmodelled__ = ("__del__", "_finalizing", "_dealloc_warn")  # type: ignore[attr-defined]


def open_code(path: str) -> Any:
    return open(path, "rb")


def text_encoding(encoding: Any, stacklevel: int = 2, /) -> Any:
    return "locale" if encoding is None else encoding
