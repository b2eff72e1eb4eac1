"""Buffered streams. Above a plain `FileIO` they keep no buffer, so that its content stays whole."""

from __future__ import annotations

from _native import unsupported
from runtime.buffers import to_bytes
from runtime.sequences import to_c_int, to_count, to_index
from stdlib._io.base import (
    DEFAULT_BUFFER_SIZE,
    UnsupportedOperation,
    _BufferedIOBase,
    _IOBase,
    refuse_pickling,
    to_limit,
)
from stdlib._io.raw import FileIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from stdlib._world.descriptors import OpenFile


class _Buffer:
    """What lies between a program and a raw stream."""

    def __init__(self, raw: Any, size: int) -> None:
        self.raw = raw
        self.size = to_count(size)
        if self.size <= 0:
            raise ValueError("buffer size must be strictly positive")
        self.is_direct = type(raw) is FileIO
        self.unread = self.unwritten = b""

    def fetch(self, count: int) -> bytes | None:
        """One raw read. None if it would block."""
        space = bytearray(count)
        got = self.raw.readinto(space)
        if got is not None and not 0 <= got <= count:
            raise OSError(f"raw readinto() returned invalid length {got}")
        return None if got is None else bytes(space[:got])

    def take(self, count: int) -> bytes:
        taken, self.unread = self.unread[:count], self.unread[count:]
        return taken

    def read_rest(self) -> bytes | None:
        held = self.take(len(self.unread))
        rest = self.raw.readall() if hasattr(self.raw, "readall") else self.raw.read()
        return held + rest if rest else held or rest

    def read(self, count: int) -> bytes | None:
        while len(self.unread) < count:
            more = self.fetch(max(self.size, (count - len(self.unread)) // self.size * self.size))
            if not more:
                return self.take(count) or more
            self.unread += more
        return self.take(count)

    def read_line(self, limit: int) -> bytes:
        while b"\n" not in self.unread and not 0 <= limit <= len(self.unread):
            more = self.fetch(self.size)
            if not more:
                break
            self.unread += more
        count = self.unread.find(b"\n") + 1 or len(self.unread)
        return self.take(count if limit < 0 else min(count, limit))

    def write_out(self) -> None:
        while self.unwritten:
            count = self.raw.write(memoryview(self.unwritten))
            if count is None:
                unsupported("a buffered write that would block is not modelled")
            if not 0 <= count <= len(self.unwritten):
                raise OSError(f"raw write() returned invalid length {count}")
            self.unwritten = self.unwritten[count:]

    def give_back(self) -> None:
        if self.unread:
            self.raw.seek(-len(self.take(len(self.unread))), 1)


class _Buffered(_BufferedIOBase):
    __everypath_buffer__: _Buffer | None = None
    __getstate__ = refuse_pickling

    def __everypath_attached__(self, action: str = "") -> _Buffer:
        buffer = self.__everypath_buffer__
        if buffer is None:
            raise ValueError("raw stream has been detached")
        if action and buffer.raw.closed:
            raise ValueError(f"{action} of closed file")
        return buffer

    def __everypath_file__(self, access: str = "") -> OpenFile | None:
        buffer = self.__everypath_attached__()
        return buffer.raw.__everypath_file__(access) if buffer.is_direct else None

    raw = property(lambda self: self.__everypath_buffer__ and self.__everypath_buffer__.raw)
    closed = property(lambda self: self.__everypath_attached__().raw.closed)
    name = property(lambda self: self.__everypath_attached__().raw.name)
    mode = property(lambda self: self.__everypath_attached__().raw.mode)

    def fileno(self) -> Any:
        return self.__everypath_attached__().raw.fileno()

    def isatty(self) -> Any:
        return self.__everypath_attached__().raw.isatty()

    def seekable(self) -> Any:
        return self.__everypath_attached__().raw.seekable()

    def flush(self) -> None:
        self.__everypath_attached__().raw.flush()

    def close(self) -> None:
        raw = self.__everypath_attached__().raw
        if not raw.closed:
            try:
                self.flush()
            finally:
                raw.close()

    def detach(self) -> Any:
        raw = self.__everypath_attached__().raw
        self.flush()
        self.__everypath_buffer__ = None
        return raw

    def tell(self) -> Any:
        buffer = self.__everypath_attached__()
        return buffer.raw.tell() - len(buffer.unread) + len(buffer.unwritten)

    def seek(self, target: int, whence: int = 0, /) -> Any:
        if to_c_int(whence) not in (0, 1, 2):
            raise ValueError(f"whence value {whence} unsupported")
        buffer = self.__everypath_attached__("seek")
        _IOBase._checkSeekable(buffer.raw)
        target = to_index(target) - (len(buffer.unread) if whence == 1 else 0)
        _flush(buffer)
        position = buffer.raw.seek(target, whence)
        buffer.unread = b""
        return position

    def truncate(self, size: int | None = None, /) -> Any:
        buffer = self.__everypath_attached__("truncate")
        if not isinstance(self, _Writing):
            raise UnsupportedOperation("truncate")
        _flush(buffer)
        buffer.give_back()
        return buffer.raw.truncate(size)

    def __repr__(self) -> str:
        name = f" name={self.raw.name!r}" if hasattr(self.raw, "name") else ""
        return f"<{type(self).__module__}.{type(self).__name__}{name}>"


def _flush(buffer: _Buffer) -> None:
    buffer.write_out()
    if buffer.is_direct:
        buffer.raw.__everypath_file__().is_unflushed = False


class _Reading(_Buffered):
    def __ready(self, action: str) -> _Buffer:
        buffer = self.__everypath_attached__(action)
        buffer.write_out()
        return buffer

    def readable(self) -> Any:
        return self.__everypath_attached__().raw.readable()

    def read(self, size: int | None = -1, /) -> Any:
        count = to_limit(size)
        if count < -1:
            raise ValueError("read length must be non-negative or -1")
        buffer = self.__ready("read")
        if buffer.is_direct:
            return buffer.raw.read(count)
        return buffer.read_rest() if count < 0 else buffer.read(count)

    def read1(self, size: int = -1, /) -> Any:
        count, buffer = to_count(size), self.__ready("read")
        count = buffer.size if count < 0 else count
        if buffer.is_direct:
            return buffer.raw.read(count)
        return buffer.take(count) if buffer.unread or not count else buffer.fetch(count) or b""

    def peek(self, size: int = 0, /) -> Any:
        buffer = self.__ready("peek")
        if file := self.__everypath_file__("reading"):
            start = file.tell()
            ahead = file.read(buffer.size)
            file.seek(start)
            return ahead
        buffer.unread = buffer.unread or buffer.fetch(buffer.size) or b""
        return buffer.unread

    def readline(self, size: int | None = -1, /) -> Any:
        limit, buffer = to_limit(size), self.__ready("readline")
        return (self.__everypath_file__("reading") or buffer).read_line(limit)


class _Writing(_Buffered):
    def writable(self) -> Any:
        return self.__everypath_attached__().raw.writable()

    def write(self, data: Any, /) -> int:
        data, buffer = to_bytes(data), self.__everypath_attached__()
        if buffer.raw.closed:
            raise ValueError("write to closed file")
        if file := self.__everypath_file__("writing"):
            file.write(data)
            file.is_unflushed = True
            return len(data)
        buffer.give_back()
        if len(buffer.unwritten) + len(data) > buffer.size:
            buffer.write_out()
        buffer.unwritten += data
        if len(buffer.unwritten) > buffer.size:
            buffer.write_out()
        return len(data)

    def flush(self) -> None:
        buffer = self.__everypath_attached__("flush")
        _flush(buffer)
        buffer.give_back()


class BufferedReader(_Reading):
    def __init__(self, raw: Any, buffer_size: int = DEFAULT_BUFFER_SIZE) -> None:
        _IOBase._checkReadable(raw)
        self.__everypath_buffer__ = _Buffer(raw, buffer_size)


class BufferedWriter(_Writing):
    def __init__(self, raw: Any, buffer_size: int = DEFAULT_BUFFER_SIZE) -> None:
        _IOBase._checkWritable(raw)
        self.__everypath_buffer__ = _Buffer(raw, buffer_size)


class BufferedRandom(_Reading, _Writing):
    def __init__(self, raw: Any, buffer_size: int = DEFAULT_BUFFER_SIZE) -> None:
        _IOBase._checkSeekable(raw)
        _IOBase._checkReadable(raw)
        _IOBase._checkWritable(raw)
        self.__everypath_buffer__ = _Buffer(raw, buffer_size)


def _forwarded(side: int, name: str) -> Any:
    def forward(self: Any, /, *arguments: object) -> Any:
        return getattr(self.__everypath_sides__[side], name)(*arguments)

    return forward


class BufferedRWPair(_BufferedIOBase):
    def __init__(self, reader: Any, writer: Any, buffer_size: int = DEFAULT_BUFFER_SIZE, /) -> None:
        self.__everypath_sides__ = (
            BufferedReader(reader, buffer_size),
            BufferedWriter(writer, buffer_size),
        )

    read = _forwarded(0, "read")
    read1 = _forwarded(0, "read1")
    peek = _forwarded(0, "peek")
    readable = _forwarded(0, "readable")
    write = _forwarded(1, "write")
    flush = _forwarded(1, "flush")
    writable = _forwarded(1, "writable")
    closed = property(lambda self: self.__everypath_sides__[1].closed)

    def isatty(self) -> bool:
        return any([side.isatty() for side in self.__everypath_sides__[::-1]])

    def close(self) -> None:
        reader, writer = self.__everypath_sides__
        try:
            writer.close()
        finally:
            reader.close()
