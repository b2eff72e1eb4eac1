"""Between text and a binary stream. Text goes to and from a file as it is, where it can."""

from __future__ import annotations

from _native import is_constant_text, type_name, unsupported
from runtime.buffers import to_bytes
from stdlib._io.buffered import BufferedRandom, BufferedReader, BufferedWriter
from stdlib._io.newlines import IncrementalNewlineDecoder, line_end

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from stdlib._world.descriptors import OpenFile

CHUNK_SIZE = 8192

_COMMON_NAMES = {"utf-8": "utf-8", "utf8": "utf-8", "ascii": "ascii", "latin-1": "iso8859-1"}
_REVERSIBLE = ("strict", "surrogateescape", "surrogatepass")


def codec_name(encoding: str) -> str:
    if (name := _COMMON_NAMES.get(encoding.lower())) is not None:
        return name
    import codecs

    codec = codecs.lookup(encoding)
    if not getattr(codec, "_is_text_encoding", True):
        raise LookupError(f"{encoding!r} is not a text encoding")
    return codec.name or encoding


def _file_under(buffer: Any, access: str) -> OpenFile | None:
    is_plain = type(buffer) in (BufferedReader, BufferedWriter, BufferedRandom)
    return buffer.__everypath_file__(access) if is_plain else None


class Reader:
    """The text that has been decoded since the last seek, and how much of it has been read."""

    def __init__(self, buffer: Any, encoding: str, errors: str, newline: str | None) -> None:
        self._buffer, self._encoding, self._errors = buffer, encoding, errors
        self._newline = newline
        self._decoder: Any = None
        self._line_ends = None if newline else IncrementalNewlineDecoder(None, newline is None)
        self.text = ""
        self.at = 0
        self._is_whole = False  # a file gave all its text at once
        self._is_as_decoded = True

    @property
    def newlines(self) -> Any:
        return self._line_ends and self._line_ends.newlines

    @property
    def has_started(self) -> bool:
        return self._is_whole or self._decoder is not None

    def take_file(self) -> bool:
        """Gets the rest of a file without decoding it, if that can be done."""
        file = None if self._decoder else _file_under(self._buffer, "reading")
        if file is None:
            return False
        if not self._is_whole or not file.is_at_end:
            whole = file.read_text(self._encoding, self._newline is None)
            if whole is None:
                return False
            if file.node.content.lacks_returns():
                self.text += whole
            else:
                self._add(whole, is_final=True)
            self._is_whole = True
        return True

    def _add(self, text: str, is_final: bool) -> None:
        if self._line_ends is not None:
            before = len(text) + self._line_ends.getstate()[1]
            text = self._line_ends.decode(text, is_final)
            self._is_as_decoded &= before == len(text) + self._line_ends.getstate()[1]
        self.text += text

    def _decode_more(self, wants_all: bool) -> bool:
        """Whether there may be more after this."""
        if self.take_file():
            return False
        if self._decoder is None:
            import codecs

            self._decoder = codecs.getincrementaldecoder(self._encoding)(self._errors)
        buffer = self._buffer
        data = buffer.read() if wants_all else getattr(buffer, "read1", buffer.read)(CHUNK_SIZE)
        data = to_bytes(data)
        is_final = wants_all or not data
        text = self._decoder.decode(data, is_final)
        if not isinstance(text, str):
            raise TypeError(f"decoder should return a string result, not '{type_name(text)}'")
        self._add(text, is_final)
        return not is_final

    def _take(self, end: int | None, limit: int) -> str:
        taken = self.text[self.at : end]
        if limit >= 0:
            taken = taken[:limit]
        self.at += len(taken)
        return taken

    def read(self, limit: int) -> str:
        if limit < 0:
            self._decode_more(wants_all=True)
        elif not self.take_file():
            while len(self.text) - self.at < limit and self._decode_more(wants_all=False):
                pass
        return self._take(None, limit)

    def read_line(self, limit: int) -> str:
        has_more = not self.take_file()
        end = line_end(self.text, self.at, self._newline)
        while has_more and end < 0 and not 0 <= limit <= len(self.text) - self.at:
            has_more = self._decode_more(wants_all=False)
            end = line_end(self.text, self.at, self._newline)
        return self._take(None if end < 0 else end, limit)

    def bytes_ahead(self) -> int:
        """How far the binary stream is past what has been read."""
        rest = self.text[self.at :] + "\r" * (
            self._line_ends.getstate()[1] if self._line_ends else 0
        )
        undecoded = len(self._decoder.getstate()[0]) if self._decoder else 0
        if not rest:
            return undecoded
        is_stateless = self._encoding in _COMMON_NAMES.values()
        if not (is_stateless and self._is_as_decoded and self._errors in _REVERSIBLE):
            unsupported("the position inside text that cannot be encoded back is not modelled")
        return undecoded + len(rest.encode(self._encoding, self._errors))


class Writer:
    def __init__(self, buffer: Any, encoding: str, errors: str) -> None:
        self._buffer, self._encoding, self._errors = buffer, encoding, errors
        self._pending = b""
        self._encoder: Any = None
        if encoding in _COMMON_NAMES.values():
            if not buffer.readable() and (file := _file_under(buffer, "")) is not None:
                file.accepts_text(encoding)  # now, so that each write of a loop is like the others
        else:
            import codecs

            self._encoder = codecs.getincrementalencoder(encoding)(errors)
            self.move(buffer.tell() if buffer.seekable() else 0)

    def move(self, position: int) -> None:
        """A byte order mark is written at the start only."""
        if self._encoder is not None:
            if position:
                self._encoder.setstate(0)
            else:
                self._encoder.reset()

    def write(self, text: str) -> None:
        file = _file_under(self._buffer, "writing")
        # An error handler may have a say about constant text, which `write_text` would refuse.
        is_plain = self._encoder is None and (
            self._errors == "strict" or not is_constant_text(text) or text.isascii()
        )
        if file is not None and is_plain and file.write_text(text, self._encoding):
            file.is_unflushed = True
            return
        data = (
            self._encoder.encode(text)
            if self._encoder
            else text.encode(self._encoding, self._errors)
        )
        self._pending += data
        if file is not None or len(self._pending) >= CHUNK_SIZE:
            self.pass_on()

    def pass_on(self) -> None:
        if self._pending:
            data, self._pending = self._pending, b""
            self._buffer.write(data)
