"""What `stat` and `scandir` give."""

from __future__ import annotations

from _native import (
    assume,
    importer,
    is_asked_by_library,
    rest_on,
    under_approximate,
    unknown,
    unsupported,
)
from stdlib._world import files
from stdlib._world.choices import fact
from stdlib._world.clock import LATEST
from stdlib._world.descriptors import require_flushed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_FIELDS = ("mode", "ino", "dev", "nlink", "uid", "gid", "size", "atime", "mtime", "ctime")


class stat_result(tuple):  # type: ignore[type-arg]
    """Its size and its times are chosen only when they are read."""

    __module__ = "os"
    __unmodelled__ = ("n_fields", "n_unnamed_fields", "__match_args__")
    n_sequence_fields = 10
    st_rdev = 0
    st_blksize = 4096

    def __new__(cls, node: Any = None, /) -> Any:
        if not isinstance(node, files.Node):
            unsupported("making an os.stat_result is not modelled")
        return tuple.__new__(cls)

    def __init__(self, node: files.Node, /) -> None:
        kind = 0o020000 if node.is_null else 0o040000 if node.kind == files.FOLDER else 0o100000
        self.__mode = kind | node.permissions
        self.st_ino = node.number
        self.__node = node
        self.__content = node.content.copy()

    def __usual(self, value: Any, what: str) -> Any:
        """Libraries ask in passing, as `isdir` does for the mode, and that costs no proof."""
        if not (self.__node.is_made or importer() or is_asked_by_library()):
            under_approximate(f"only one {what} of a file is tried")
        return value

    st_mode = property(lambda self: self.__usual(self.__mode, "mode"))
    st_uid = st_gid = property(lambda self: self.__usual(1000, "owner"))
    st_dev = property(lambda self: self.__usual(1, "device"))
    st_nlink = property(lambda self: self.__usual(1, "count of links"))

    @property
    def st_size(self) -> int:
        require_flushed(self.__node)
        return self.st_blksize if self.__node.kind == files.FOLDER else self.__content.size()

    def __time(self, which: str) -> Any:
        node = self.__node
        if which not in node.times and importer() == "project":
            return unknown("an import reads the time of a file, which is unknown")
        if which not in node.times:
            rest_on("the times of a file are whole seconds")
            seconds = fact(int, 0, "the time of a file")
            assume((seconds >= 0) & (seconds < LATEST))
            node.times[which] = float(seconds)
            node.first_times.setdefault(which, node.times[which])
        return node.times[which]

    def __nanoseconds(self, time: float) -> Any:
        return self.__usual(int(time) * 10**9, "fraction in the time")

    st_atime = property(lambda self: self.__time("access"))
    st_mtime = property(lambda self: self.__time("change"))
    st_ctime = property(lambda self: self.__usual(self.st_mtime, "ctime"))
    st_atime_ns = property(lambda self: self.__nanoseconds(self.st_atime))
    st_mtime_ns = property(lambda self: self.__nanoseconds(self.st_mtime))
    st_ctime_ns = property(lambda self: self.__nanoseconds(self.st_ctime))
    st_blocks = property(lambda self: -(-self.st_size // 4096) * 8)

    def __len__(self) -> int:
        return len(_FIELDS)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple([self[at] for at in range(len(_FIELDS))[index]])
        return int(getattr(self, "st_" + _FIELDS[index]))

    def __iter__(self) -> Iterator[int]:
        return iter(list(self[:]))

    def __eq__(self, other: object) -> bool:
        return bool(self[:] == other[:]) if isinstance(other, tuple) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self[:])

    def __repr__(self) -> str:
        fields = ", ".join([f"st_{name}={item}" for name, item in zip(_FIELDS, self)])
        return f"os.stat_result({fields})"


class DirEntry:
    __module__ = "posix"
    __unmodelled__ = ()
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, name: Any, path: Any, node: files.Node) -> None:
        self.name = name
        self.path = path
        self.__node = node

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self.__node.kind == files.FOLDER

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self.__node.kind == files.FILE

    def is_symlink(self) -> bool:
        return False

    def is_junction(self) -> bool:
        return False

    def inode(self) -> int:
        return self.__node.number

    def stat(self, *, follow_symlinks: bool = True) -> stat_result:
        return stat_result(self.__node)

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


class ScandirIterator:
    __module__ = "posix"
    __unmodelled__ = ()

    def __init__(self, found: list[DirEntry]) -> None:
        self.__rest = iter(found)

    def __iter__(self) -> ScandirIterator:
        return self

    def __next__(self) -> DirEntry:
        return next(self.__rest)

    def close(self) -> None:
        self.__rest = iter(())

    def __enter__(self) -> ScandirIterator:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
