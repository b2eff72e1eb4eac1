"""Streams in memory. Each is one immutable text and a position, so that both can be symbolic."""

from __future__ import annotations

from _native import as_str, get_own, type_name
from runtime.buffers import check_resizable, to_bytes
from runtime.octets import up_to_nul
from runtime.sequences import to_c_int, to_count
from stdlib._io.base import _BufferedIOBase, _TextIOBase, to_limit
from stdlib._io.newlines import check_newline, for_output, kinds_in, line_end, translated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Tape:
    def __init__(self, content: Any, blank: Any) -> None:
        self.content = content
        self.at = 0
        self.exported: bytearray | None = None  # while it has views, it is the content
        self._blank = blank

    def end_export(self) -> None:
        if self.exported is not None:
            check_resizable(self.exported, "Existing exports of data: object cannot be re-sized")
            self.exported = None

    def read(self, limit: int, end: int = -1) -> Any:
        """At most `limit` items, and none from `end` on. A negative one of these does not count."""
        if end >= 0:
            taken = self.content[self.at : end]
            taken = taken if limit < 0 else taken[:limit]
        else:
            taken = self.content[self.at : None if limit < 0 else self.at + limit]
        self.at += len(taken)
        return taken

    def write(self, items: Any) -> None:
        self.end_export()
        content, start = self.content, self.at
        self.at += len(items)
        if start == len(content):
            self.content = None  # so that the text grows in place
            content += items
            self.content = content
        elif start < len(content):
            self.content = content[:start] + items + content[self.at :]
        elif items:
            self.content = content + self._blank * (start - len(content)) + items

    def truncate(self, size: Any) -> int:
        self.end_export()
        end = self.at if size is None else to_limit(size)
        if end < 0:
            raise ValueError(f"negative size value {end}")
        self.content = self.content[:end]
        return end


def _open(tape: _Tape | None) -> _Tape:
    if tape is None:
        raise ValueError("I/O operation on closed file.")
    if tape.exported is not None:
        tape.content = bytes(tape.exported)
    return tape


def _added_attributes(stream: object, own_prefix: str) -> dict[str, Any] | None:
    held = vars(stream)
    return {name: held[name] for name in held if not name.startswith(own_prefix)} or None


class BytesIO(_BufferedIOBase):
    def __new__(cls, /, *arguments: object, **keywords: object) -> BytesIO:
        stream = object.__new__(cls)
        stream.__tape = _Tape(b"", b"\0")
        return stream

    def __init__(self, initial_bytes: Any = b"") -> None:
        content = b"" if initial_bytes is None else to_bytes(initial_bytes)
        self.__tape: _Tape | None = _Tape(content, b"\0")

    @property
    def closed(self) -> bool:
        return self.__tape is None

    def close(self) -> None:
        if self.__tape is not None:
            self.__tape.end_export()
        self.__tape = None

    def readable(self) -> bool:
        return _open(self.__tape) is not None

    writable = seekable = readable

    def flush(self) -> None:
        _open(self.__tape)

    def getvalue(self) -> Any:
        return _open(self.__tape).content

    def getbuffer(self) -> memoryview:
        tape = _open(self.__tape)
        if tape.exported is None:
            tape.exported = bytearray(tape.content)
        return memoryview(tape.exported)

    def read(self, size: int | None = -1, /) -> Any:
        return _open(self.__tape).read(to_limit(size))

    read1 = read

    def readline(self, size: int | None = -1, /) -> Any:
        tape = _open(self.__tape)
        found = tape.content.find(b"\n", tape.at)
        return tape.read(to_limit(size), found if found < 0 else found + 1)

    def __next__(self) -> Any:
        if line := BytesIO.readline(self):
            return line
        raise StopIteration

    def readlines(self, size: int | None = None, /) -> list[Any]:
        if size is not None and not isinstance(size, int):
            raise TypeError(f"integer argument expected, got '{type_name(size)}'")
        lines, total = [], 0
        while line := BytesIO.readline(self):
            lines.append(line)
            total += len(line)
            if size is not None and 0 < size <= total:
                break
        return lines

    def write(self, data: Any, /) -> int:
        tape, data = _open(self.__tape), to_bytes(data)
        tape.write(data)
        return len(data)

    def tell(self) -> int:
        return _open(self.__tape).at

    def seek(self, position: int, whence: int = 0, /) -> int:
        position, whence, tape = to_count(position), to_c_int(whence), _open(self.__tape)
        if whence == 0 and position < 0:
            raise ValueError(f"negative seek value {position}")
        if whence not in (0, 1, 2):
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        tape.at = max(to_count((0, tape.at, len(tape.content))[whence] + position), 0)
        return tape.at

    def truncate(self, size: int | None = None, /) -> int:
        return _open(self.__tape).truncate(size)

    def __getstate__(self) -> tuple[Any, ...]:
        tape = _open(self.__tape)
        return tape.content, tape.at, _added_attributes(self, "_BytesIO__")

    def __setstate__(self, state: Any, /) -> None:
        _check_state(state, 3)
        _open(self.__tape).content = to_bytes(state[0])
        _open(self.__tape).at = state[1]
        vars(self).update(state[2] or {})


def _check_state(state: Any, size: int) -> None:
    if not isinstance(state, tuple) or len(state) < size:
        raise TypeError(f"__setstate__ argument should be {size}-tuple, got {type_name(state)}")
    position, attributes = state[size - 2 : size]
    if not isinstance(position, int) or not isinstance(attributes, (dict, type(None))):
        raise TypeError("the state must end in an integer, and a dict or None")
    if position < 0:
        raise ValueError("position value cannot be negative")


class StringIO(_TextIOBase):
    __tape: _Tape | None = None
    __newline: str | None = "\n"
    __seen = ""  # where line ends are universal, all that was written
    line_buffering = False

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        if isinstance(newline, str):
            newline = up_to_nul(newline)
        check_newline(newline)
        if initial_value is not None and not isinstance(initial_value, str):
            raise TypeError(f"initial_value must be str or None, not {type_name(initial_value)}")
        self.__newline, self.__seen = newline, ""
        self.__tape = _Tape("" if initial_value is None else self.__stored(initial_value), "\0")

    def __stored(self, text: str) -> str:
        text = as_str(text)
        if not self.__newline:
            self.__seen += text + " "  # two writes never make one line end
        return translated(text) if self.__newline is None else for_output(text, self.__newline)

    @property
    def closed(self) -> bool:
        return self.__tape is None

    @property
    def newlines(self) -> Any:
        _open(self.__tape)
        return kinds_in(self.__seen)

    def close(self) -> None:
        self.__tape = None

    def readable(self) -> bool:
        return _open(self.__tape) is not None

    writable = seekable = readable

    def getvalue(self) -> Any:
        return _open(self.__tape).content

    def read(self, size: int | None = -1, /) -> Any:
        return _open(self.__tape).read(to_limit(size))

    def readline(self, size: int | None = -1, /) -> Any:
        tape = _open(self.__tape)
        return tape.read(to_limit(size), line_end(tape.content, tape.at, self.__newline))

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"string argument expected, got '{type_name(text)}'")
        _open(self.__tape).write(self.__stored(text))
        return len(text)

    def tell(self) -> int:
        return _open(self.__tape).at

    def seek(self, position: int, whence: int = 0, /) -> int:
        position, whence, tape = to_count(position), to_c_int(whence), _open(self.__tape)
        if whence not in (0, 1, 2):
            raise ValueError(f"Invalid whence ({whence}, should be 0, 1 or 2)")
        if whence == 0 and position < 0:
            raise ValueError(f"Negative seek position {position}")
        if whence != 0 and position != 0:
            raise OSError("Can't do nonzero cur-relative seeks")
        tape.at = (position, tape.at, len(tape.content))[whence]
        return tape.at

    def truncate(self, size: int | None = None, /) -> int:
        return _open(self.__tape).truncate(size)

    def __getstate__(self) -> tuple[Any, ...]:
        tape = _open(self.__tape)
        return tape.content, self.__newline, tape.at, _added_attributes(self, "_StringIO__")

    def __setstate__(self, state: Any, /) -> None:
        if get_own(self, "_StringIO__tape", ...) is not ...:  # else `pickle` has just made it
            _open(self.__tape)
        _check_state(state, 4)
        StringIO.__init__(self, state[0], state[1])
        _open(self.__tape).content = state[0] or ""
        _open(self.__tape).at = state[2]
        vars(self).update(state[3] or {})
