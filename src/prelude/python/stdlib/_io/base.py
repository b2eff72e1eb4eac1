"""What all streams share."""

from __future__ import annotations

from _native import as_count, type_name
from runtime.sequences import to_count
from runtime.versions import LARGE_IO_BUFFERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

DEFAULT_BUFFER_SIZE = 131072 if LARGE_IO_BUFFERS else 8192


class UnsupportedOperation(OSError, ValueError):
    __module__ = "io"
    __unmodelled__ = ()


def to_limit(size: Any) -> int:
    """A number of items to read, which is negative for all."""
    if type(size) is int:
        return as_count(size)
    if size is None:
        return -1
    if not hasattr(type(size), "__index__"):
        raise TypeError(f"argument should be integer or None, not '{type_name(size)}'")
    return to_count(size)


def writable_view(buffer: Any) -> memoryview:
    view = None if isinstance(buffer, str) else memoryview(buffer)
    if view is None or view.readonly:
        raise TypeError(
            f"readinto() argument must be read-write bytes-like object, not {type_name(buffer)}"
        )
    return view.cast("B")


def read_into(buffer: Any, read: Any) -> int:
    with writable_view(buffer) as view:
        data = read(len(view))
        if not isinstance(data, bytes):
            raise TypeError("read() should return bytes")
        view[: len(data)] = data
    return len(data)


def refuse_pickling(self: object, *protocol: object) -> NoReturn:
    raise TypeError(f"cannot pickle '{type(self).__name__}' instances")


def _lacking(name: str) -> Any:
    def refuse(self: object, /, *arguments: object) -> NoReturn:
        raise UnsupportedOperation(name)

    return refuse


class _IOBase:
    __is_closed = False
    seek = _lacking("seek")
    truncate = _lacking("truncate")
    fileno = _lacking("fileno")

    @property
    def closed(self) -> bool:
        return self.__is_closed

    def close(self) -> None:
        if not self.__is_closed:
            try:
                self.flush()
            finally:
                self.__is_closed = True

    def flush(self) -> None:
        if self.__is_closed:
            raise ValueError("I/O operation on closed file.")

    def tell(self) -> Any:
        return self.seek(0, 1)

    def readable(self) -> bool:
        return False

    def writable(self) -> bool:
        return False

    def seekable(self) -> bool:
        return False

    def isatty(self) -> bool:
        _IOBase._checkClosed(self)
        return False

    def _checkClosed(self, *message: object) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")

    def _checkReadable(self, *message: object) -> None:
        if self.readable() is not True:
            raise UnsupportedOperation("File or stream is not readable.")

    def _checkWritable(self, *message: object) -> None:
        if self.writable() is not True:
            raise UnsupportedOperation("File or stream is not writable.")

    def _checkSeekable(self, *message: object) -> None:
        if self.seekable() is not True:
            raise UnsupportedOperation("File or stream is not seekable.")

    def __enter__(self) -> Any:
        _IOBase._checkClosed(self)
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Any:
        _IOBase._checkClosed(self)
        return self

    def __next__(self) -> Any:
        line = self.readline()
        if len(line) == 0:
            raise StopIteration
        return line

    def readline(self: Any, size: int | None = -1, /) -> Any:
        limit, line = to_limit(size), b""
        while (limit < 0 or len(line) < limit) and not line.endswith(b"\n"):
            byte = self.read(1)
            if not isinstance(byte, bytes):
                raise OSError(
                    f"read() should have returned a bytes object, not '{type_name(byte)}'"
                )
            if not byte:
                break
            line += byte
        return line

    def readlines(self, hint: int | None = -1, /) -> list[Any]:
        limit = to_limit(hint)
        if limit <= 0:
            return list(self)
        lines = []
        for line in self:
            lines.append(line)
            limit -= len(line)
            if limit < 0:
                break
        return lines

    def writelines(self: Any, lines: Any, /) -> None:
        _IOBase._checkClosed(self)
        for line in lines:
            self.write(line)


class _RawIOBase(_IOBase):
    def read(self, size: int = -1, /) -> Any:
        size = to_count(size)
        if size < 0:
            return self.readall()
        space = bytearray(size)
        count = self.readinto(space)
        return None if count is None else bytes(space[:count])

    def readall(self) -> Any:
        whole = b""
        while data := self.read(DEFAULT_BUFFER_SIZE):
            if not isinstance(data, bytes):
                raise TypeError("read() should return bytes")
            whole += data
        return whole or data

    def readinto(self, buffer: Any, /) -> int | None:
        raise NotImplementedError

    def write(self, data: Any, /) -> int | None:
        raise NotImplementedError


class _BufferedIOBase(_IOBase):
    read = _lacking("read")
    read1 = _lacking("read1")
    write = _lacking("write")
    detach = _lacking("detach")

    def readinto(self, buffer: Any, /) -> int:
        return read_into(buffer, self.read)

    def readinto1(self, buffer: Any, /) -> int:
        return read_into(buffer, self.read1)


class _TextIOBase(_IOBase):
    read = _lacking("read")
    readline = _lacking("readline")
    write = _lacking("write")
    detach = _lacking("detach")
    encoding: Any = property(lambda self: None)
    errors: Any = property(lambda self: None)
    newlines: Any = property(lambda self: None)
