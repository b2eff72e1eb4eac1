"""Compression of constant data, by zlib itself. On symbolic data the outcome is open."""

from __future__ import annotations

from binascii import crc32 as crc32

from _native import (
    constant_adler32,
    constant_deflate,
    constant_inflate,
    define,
    is_constant_number,
    is_constant_text,
    open_text,
    unsupported,
)
from runtime.buffers import to_bytes
from runtime.octets import open_below
from runtime.sequences import to_c_int, to_count, to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DEFLATED, DEF_BUF_SIZE, DEF_MEM_LEVEL, MAX_WBITS = 8, 16384, 8, 15
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9
Z_DEFAULT_STRATEGY, Z_FILTERED, Z_HUFFMAN_ONLY, Z_RLE, Z_FIXED = range(5)
Z_NO_FLUSH, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH, Z_BLOCK, Z_TREES = range(7)

# zlib's statuses.
_OK, _STREAM_END, _STREAM_ERROR, _BUFFER_ERROR = 0, 1, -2, -5


class error(Exception):
    __unmodelled__ = ()


def adler32(data: Any, value: int = 1, /) -> int:
    data, start = to_bytes(data), to_index(value) % 2**32
    if is_constant_text(data) and is_constant_number(start):
        return constant_adler32(data, start)
    return open_below(2**32, "a checksum of symbolic data")


def _deflate(settings: tuple[int, ...], dictionary: bytes, calls: Any) -> tuple[int, bytes]:
    if all([is_constant_text(data) for data, _ in calls]):
        return constant_deflate(settings, dictionary, calls)
    status = constant_deflate(settings, dictionary, tuple([(b"", mode) for _, mode in calls]))[0]
    output = open_text(b"", "compressed symbolic data")
    define((len(output) > 0) | (status != _STREAM_END))
    return status, output


def _inflate(window: int, dictionary: bytes, data: bytes) -> tuple[int, bytes, int]:
    """The status, the output, and how many bytes are left over."""
    status, output, unread, message = constant_inflate(window, dictionary, data)
    if status not in (_OK, _STREAM_END, _BUFFER_ERROR):
        raise error(f"Error {status} while decompressing data: {message}")
    return status, output, unread


def compress(data: Any, /, level: int = -1, wbits: int = MAX_WBITS) -> bytes:
    settings = (to_c_int(level), DEFLATED, to_c_int(wbits), DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY)
    status, output = _deflate(settings, b"", ((to_bytes(data), Z_FINISH),))
    if status != _STREAM_END:
        raise error("Bad compression level")
    return output


def decompress(data: Any, /, wbits: int = MAX_WBITS, bufsize: int = DEF_BUF_SIZE) -> bytes:
    data, window = to_bytes(data), to_c_int(wbits)
    if to_count(bufsize) < 0:
        raise ValueError("bufsize must be non-negative")
    if is_constant_text(data):
        status, output, _ = _inflate(window, b"", data)
        if status == _STREAM_END:
            return output
    elif open_below(2, "whether symbolic data is a compressed stream"):
        return open_text(b"", "decompressed symbolic data")
    raise error("Error -5 while decompressing data: incomplete or truncated stream")


class _Stream:
    __slots__ = ()

    def copy(self) -> Any:
        twin = object.__new__(type(self))
        for name in type(self).__slots__:  # type: ignore[var-annotated]
            setattr(twin, name, getattr(self, name))
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: Any, /) -> Any:
        return self.copy()


class Compress(_Stream):
    __slots__ = ("_calls", "_dictionary", "_settings")

    def __init__(self, settings: tuple[int, ...], dictionary: bytes) -> None:
        self._settings, self._dictionary = settings, dictionary
        self._calls: tuple[tuple[bytes, int], ...] = ()

    def _feed(self, data: bytes, mode: int) -> bytes:
        calls = (*self._calls, (data, mode))
        status, output = _deflate(self._settings, self._dictionary, calls)
        if status == _STREAM_ERROR or (self._calls and self._calls[-1][1] == Z_FINISH):
            raise error("Error -2 while compressing data: inconsistent stream state")
        self._calls = calls
        return output

    def compress(self, data: Any, /) -> bytes:
        return self._feed(to_bytes(data), Z_NO_FLUSH)

    def flush(self, mode: int = Z_FINISH, /) -> bytes:
        return b"" if to_c_int(mode) == Z_NO_FLUSH else self._feed(b"", to_c_int(mode))

    def copy(self) -> Any:
        if self._calls and self._calls[-1][1] == Z_FINISH:
            raise ValueError("Inconsistent stream state")
        return super().copy()

    __copy__ = copy


class Decompress(_Stream):
    __slots__ = (
        "_dictionary",
        "_fed",
        "_given",
        "_window",
        "eof",
        "unconsumed_tail",
        "unused_data",
    )

    def __init__(self, window: int, dictionary: bytes) -> None:
        self._window, self._dictionary, self._given, self.eof = window, dictionary, 0, False
        self._fed = self.unused_data = self.unconsumed_tail = b""

    def decompress(self, data: Any, /, max_length: int = 0) -> bytes:
        fed, limit = self._fed + to_bytes(data), to_count(max_length)
        if limit < 0:
            raise ValueError("max_length must be non-negative")
        status, output, unread = _inflate(self._window, self._dictionary, fed)
        fresh = output[self._given :]
        if 0 < limit < len(fresh) + (status != _STREAM_END):
            unsupported("decompression that stops at max_length is not modelled")
        self._fed, self._given, self.eof = fed, len(output), status == _STREAM_END
        self.unused_data = fed[len(fed) - unread :]
        return fresh

    def flush(self, length: int = DEF_BUF_SIZE, /) -> bytes:
        if to_count(length) <= 0:
            raise ValueError("length must be greater than zero")
        return b""


def compressobj(
    level: int = -1,
    method: int = DEFLATED,
    wbits: int = MAX_WBITS,
    memLevel: int = DEF_MEM_LEVEL,
    strategy: int = Z_DEFAULT_STRATEGY,
    zdict: Any = b"",
) -> Compress:
    settings = tuple([to_c_int(each) for each in (level, method, wbits, memLevel, strategy)])
    if constant_deflate(settings, to_bytes(zdict), ())[0] != _OK:
        raise ValueError("Invalid initialization option")
    return Compress(settings, to_bytes(zdict))


def decompressobj(wbits: int = MAX_WBITS, zdict: Any = b"") -> Decompress:
    window, dictionary = to_c_int(wbits), to_bytes(zdict)
    if constant_inflate(window, dictionary, b"")[0] == _STREAM_ERROR:
        raise ValueError("Invalid initialization option")
    return Decompress(window, dictionary)
