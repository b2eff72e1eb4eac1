"""`TextIOWrapper`."""

from __future__ import annotations

from _native import as_str, type_name
from runtime.octets import to_c_string
from runtime.sequences import to_c_int
from stdlib._io.base import UnsupportedOperation, _IOBase, _TextIOBase, refuse_pickling, to_limit
from stdlib._io.coding import CHUNK_SIZE, Reader, Writer, codec_name
from stdlib._io.newlines import check_newline, for_output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_UNCHANGED: Any = ...


def _text_or(given: Any, default: str, name: str) -> str:
    if given is None:
        return default
    if not isinstance(given, str):
        raise TypeError(f"argument '{name}' must be str or None, not {type_name(given)}")
    return to_c_string(given)


class TextIOWrapper(_TextIOBase):
    __buffer: Any = None
    __can_tell = True  # not while it is iterated over
    _CHUNK_SIZE = CHUNK_SIZE
    __getstate__ = refuse_pickling

    def __init__(
        self,
        buffer: Any,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        line_buffering: bool = False,
        write_through: bool = False,
    ) -> None:
        check_newline(newline)
        self.__line_buffering, self.__write_through = bool(line_buffering), bool(write_through)
        encoding = _text_or(encoding, "locale", "encoding")
        self.__configure(buffer, encoding, _text_or(errors, "strict", "errors"), newline)

    def __configure(self, buffer: Any, encoding: str, errors: str, newline: str | None) -> None:
        encoding = "UTF-8" if encoding == "locale" else encoding
        self.__codec = codec_name(encoding)
        self.__encoding, self.__errors, self.__newline = encoding, errors, newline
        self.__reader = Reader(buffer, self.__codec, errors, newline) if buffer.readable() else None
        self.__writer = Writer(buffer, self.__codec, errors) if buffer.writable() else None
        self.__buffer = buffer

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = _UNCHANGED,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        recodes = encoding is not None or errors is not None or newline is not _UNCHANGED
        if recodes and self.__reader is not None and self.__reader.text:
            raise UnsupportedOperation(
                "It is not possible to set the encoding or newline of stream after the first read"
            )
        newline = self.__newline if newline is _UNCHANGED else newline
        check_newline(newline)
        errors = _text_or(errors, self.__errors if encoding is None else "strict", "errors")
        encoding = _text_or(encoding, self.__encoding, "encoding")
        self.flush()
        if recodes:
            self.__configure(self.__buffer, encoding, errors, newline)
        if line_buffering is not None:
            self.__line_buffering = bool(to_c_int(line_buffering))
        if write_through is not None:
            self.__write_through = bool(to_c_int(write_through))

    def __attached(self) -> Any:
        if self.__buffer is None:
            raise ValueError("underlying buffer has been detached")
        return self.__buffer

    def __pass_on(self) -> None:
        _IOBase._checkClosed(self)
        if self.__writer is not None:
            self.__writer.pass_on()

    def __reading(self) -> Reader:
        self.__pass_on()
        if self.__reader is None:
            raise UnsupportedOperation("not readable")
        return self.__reader

    def __forget_what_was_read(self) -> None:
        if self.__reader is not None:
            self.__reader = Reader(self.__buffer, self.__codec, self.__errors, self.__newline)

    buffer = property(lambda self: self.__buffer)
    closed = property(lambda self: self.__attached().closed)
    encoding = property(lambda self: self.__encoding)
    errors = property(lambda self: self.__errors)
    line_buffering = property(lambda self: self.__line_buffering)
    name = property(lambda self: self.__attached().name)
    newlines = property(lambda self: self.__reader and self.__reader.newlines)
    write_through = property(lambda self: self.__write_through)

    def fileno(self) -> Any:
        return self.__attached().fileno()

    def isatty(self) -> Any:
        return self.__attached().isatty()

    def readable(self) -> Any:
        return self.__attached().readable()

    def writable(self) -> Any:
        return self.__attached().writable()

    def seekable(self) -> Any:
        return self.__attached().seekable()

    def flush(self) -> None:
        self.__pass_on()
        self.__can_tell = True
        self.__buffer.flush()

    def close(self) -> None:
        if not self.closed:
            try:
                self.flush()
            finally:
                self.__buffer.close()

    def detach(self) -> Any:
        buffer = self.__attached()
        self.flush()
        self.__buffer = None
        return buffer

    def read(self, size: int | None = -1, /) -> str:
        return self.__reading().read(to_limit(size))

    def readline(self, size: Any = -1, /) -> str:
        return self.__reading().read_line(to_c_int(size))

    def __iter__(self) -> Any:
        _IOBase._checkClosed(self)
        if self.__reader is not None and type(self) is TextIOWrapper:
            self.__reader.take_file()  # so that each round of the loop is like the others
        return self

    def __next__(self) -> str:
        self.__can_tell = False
        if line := self.readline():
            return line
        self.__can_tell = True
        raise StopIteration

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type_name(text)}")
        _IOBase._checkClosed(self)
        if self.__writer is None:
            raise UnsupportedOperation("not writable")
        self.__writer.write(for_output(as_str(text), self.__newline))
        ends_line = self.__line_buffering and ("\n" in text or "\r" in text)
        if ends_line or self.__write_through:
            self.__writer.pass_on()
        if ends_line:
            self.__buffer.flush()
        if self.__reader is not None and self.__reader.has_started:
            self.__forget_what_was_read()
        return len(text)

    def tell(self) -> Any:
        self.__pass_on()
        if not self.__buffer.seekable():
            raise UnsupportedOperation("underlying stream is not seekable")
        if not self.__can_tell:
            raise OSError("telling position disabled by 'next()' call")
        self.flush()
        return self.__buffer.tell() - (self.__reader.bytes_ahead() if self.__reader else 0)

    def seek(self, cookie: int, whence: int = 0, /) -> Any:
        whence = to_c_int(whence)
        self.__pass_on()
        if not self.__buffer.seekable():
            raise UnsupportedOperation("underlying stream is not seekable")
        if whence not in (0, 1, 2):
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if whence and cookie != 0:
            raise UnsupportedOperation(
                f"can't do nonzero {('cur', 'end')[whence - 1]}-relative seeks"
            )
        if cookie < 0:
            raise ValueError(f"negative seek position {cookie!r}")
        target = self.tell() if whence == 1 else cookie
        self.flush()
        position = self.__buffer.seek(target, 2 if whence == 2 else 0)
        self.__forget_what_was_read()
        if self.__writer is not None:
            self.__writer.move(position)
        return position

    def truncate(self, position: int | None = None, /) -> Any:
        self.flush()
        return self.__buffer.truncate(position)

    def __repr__(self) -> str:
        shown = f" name={self.__buffer.name!r}" if hasattr(self.__buffer, "name") else ""
        if "mode" in vars(self):
            shown += f" mode={vars(self)['mode']!r}"
        return f"<_io.TextIOWrapper{shown} encoding={self.__encoding!r}>"
