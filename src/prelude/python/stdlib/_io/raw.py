"""`FileIO`: a file of this path's world, without a buffer."""

from __future__ import annotations

from _native import type_name
from runtime.buffers import to_bytes
from runtime.octets import to_c_string
from runtime.sequences import to_c_int
from stdlib._io.base import UnsupportedOperation, _RawIOBase, read_into, refuse_pickling, to_limit
from stdlib._world import descriptors, errors, files
from stdlib.posix import descriptors as system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from stdlib._world.descriptors import OpenFile

_CLOSE_ON_EXEC = 0o2000000
_FLAGS = {"r": 0, "w": 0o1101, "x": 0o301, "a": 0o2101}


def _descriptor_for(file: Any, flags: int, opener: Any) -> int:
    if opener is None:
        entry = files.resolve(file, "io.open")
        return descriptors.register(descriptors.open_entry(entry, flags, 0o666, file))
    descriptor = opener(file, flags)
    if not isinstance(descriptor, int):
        raise TypeError("expected integer from opener")
    if descriptor < 0:
        raise ValueError(f"opener returned {descriptor}")
    return descriptor


class FileIO(_RawIOBase):
    __descriptor = -1
    __mode = "rb"
    __owns = True
    _blksize = 4096
    __getstate__ = refuse_pickling

    def __init__(
        self, file: Any, mode: str = "r", closefd: bool = True, opener: Any = None
    ) -> None:
        if not isinstance(mode, str):
            raise TypeError(f"FileIO() argument 'mode' must be str, not {type_name(mode)}")
        if to_c_string(mode).strip("rwxab+"):
            raise ValueError(f"invalid mode: {mode}")
        action = mode.replace("b", "").replace("+", "", 1)
        if action not in _FLAGS:
            raise ValueError(
                "Must have exactly one of create/read/write/append mode and at most one plus"
            )
        flags = _FLAGS[action] & ~1 | 2 if "+" in mode else _FLAGS[action]
        if hasattr(type(file), "__index__"):
            descriptor = to_c_int(file)
            if descriptor < 0:
                raise ValueError("negative file descriptor")
        elif closefd:
            descriptor = _descriptor_for(file, flags | _CLOSE_ON_EXEC, opener)
        else:
            raise ValueError("Cannot use closefd=False with file name")
        opened = descriptors.opened(descriptor)
        if opened.node.kind == files.FOLDER:
            if not isinstance(file, int):
                descriptors.close(descriptor)
            raise errors.system_error(errors.EISDIR, file)
        if action == "a":
            opened.seek_end()
        self.__descriptor, self.__owns, self.name = descriptor, bool(closefd), file
        self.__mode = ("rb+" if action == "w" else action + "b+") if "+" in mode else action + "b"

    def __check_open(self) -> None:
        if self.__descriptor < 0:
            raise ValueError("I/O operation on closed file")

    def __everypath_file__(self, access: str = "") -> OpenFile:
        """For the streams above, which need no buffer on top of this."""
        self.__check_open()
        if access and not (self.readable() if access == "reading" else self.writable()):
            raise UnsupportedOperation(f"File not open for {access}")
        file = descriptors.opened(self.__descriptor)
        if access and not (file.can_read if access == "reading" else file.can_write):
            raise errors.system_error(errors.EBADF)
        return file

    closed = property(lambda self: self.__descriptor < 0)
    closefd = property(lambda self: self.__owns)
    mode = property(lambda self: self.__mode)

    def close(self) -> None:
        descriptor = self.__descriptor
        try:
            _RawIOBase.close(self)
        finally:
            self.__descriptor = -1
            if descriptor >= 0 and self.__owns:
                system.close(descriptor)

    def fileno(self) -> int:
        self.__check_open()
        return self.__descriptor

    def readable(self) -> bool:
        self.__check_open()
        return self.__mode in ("rb", "rb+", "xb+", "ab+")

    def writable(self) -> bool:
        self.__check_open()
        return self.__mode != "rb"

    def seekable(self) -> bool:
        return self.__everypath_file__().can_seek

    def isatty(self) -> Any:
        return system.isatty(self.fileno())

    def read(self, size: int | None = -1, /) -> bytes:
        return self.__everypath_file__("reading").read(to_limit(size))

    def readall(self) -> bytes:
        return self.__everypath_file__("reading").read(-1)

    def readinto(self, buffer: Any, /) -> int:
        return read_into(buffer, self.__everypath_file__("reading").read)

    def write(self, data: Any, /) -> int:
        data = to_bytes(data)
        self.__everypath_file__("writing").write(data)
        return len(data)

    def seek(self, position: int, whence: int = 0, /) -> Any:
        return system.lseek(self.fileno(), position, whence)

    def tell(self) -> Any:
        return system.lseek(self.fileno(), 0, 1)

    def truncate(self, size: int | None = None, /) -> int:
        file = self.__everypath_file__("writing")
        size = file.tell() if size is None else size
        system.ftruncate(self.__descriptor, size)
        return size

    def __repr__(self) -> str:
        if self.closed:
            return "<_io.FileIO [closed]>"
        which = f"name={self.name!r}" if hasattr(self, "name") else f"fd={self.__descriptor}"
        return f"<_io.FileIO {which} mode={self.__mode!r} closefd={self.__owns}>"
