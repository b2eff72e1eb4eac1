"""Open files, by their descriptors."""

from __future__ import annotations

from _native import is_constant_text, output_is_kept, unsupported, write_output
from stdlib._world import errors, files
from stdlib._world.content import STATELESS, can_encode
from stdlib._world.errors import system_error
from stdlib._world.files import FILE, FOLDER, Entry, Node
from stdlib._world.paths import fspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND = 1, 2, 0o100, 0o200, 0o1000, 0o2000
O_DIRECTORY, O_TMPFILE = 0o200000, 0o20200000


class OpenFile:
    def __init__(self, node: Node, flags: int, entry: Entry | None = None) -> None:
        self.node = node
        self.entry = entry
        self.can_read = not flags & O_WRONLY
        self.can_write = bool(flags & (O_WRONLY | O_RDWR))
        self.can_seek = entry is not None
        self.appends = bool(flags & O_APPEND)
        self.is_unflushed = False  # CPython would still hold some of what was written
        self._offset = 0
        self.is_at_end = False  # if so the offset is not worked out, which would take encoding

    def tell(self) -> int:
        return self.node.content.size() if self.is_at_end else self._offset

    def seek(self, offset: int) -> None:
        self._offset, self.is_at_end = offset, False

    def seek_end(self) -> None:
        self._offset, self.is_at_end = 0, True

    def read(self, count: int) -> bytes:
        """All the rest if `count` is negative."""
        require_flushed(self.node, self)
        if self.is_at_end:
            return b""
        start = self._offset
        data = self.node.content.as_bytes()[start : None if count < 0 else start + count]
        self._offset += len(data)
        return data

    def read_line(self, limit: int) -> bytes:
        if self.is_at_end:
            return b""
        found = self.node.content.as_bytes().find(b"\n", self._offset)
        count = -1 if found < 0 else found + 1 - self._offset
        return self.read(count if limit < 0 or 0 <= count <= limit else limit)

    def read_text(self, encoding: str, translates: bool) -> str | None:
        """All the rest, unless that takes decoding."""
        require_flushed(self.node, self)
        if self.is_at_end:
            return ""
        whole = self.node.content.as_text(encoding, translates) if self._offset == 0 else None
        if whole is not None:
            self.seek_end()
        return whole

    def write(self, data: bytes) -> None:
        if self.node.is_null:
            return
        held = self.node.content.as_bytes()
        self._prepare_change()
        if self.appends or self.is_at_end:
            self.node.content.assign(held + data)
            self.seek_end()
            return
        start, end = self._offset, self._offset + len(data)
        self.node.content.assign(held[:start].ljust(start, b"\0") + data + held[end:])
        self._offset = end

    def accepts_text(self, encoding: str) -> bool:
        """Whether `write_text` can stand for encoding and `write`, until the next seek."""
        if encoding not in STATELESS or not (self.appends or self.is_at_end):
            return False
        content = self.node.content
        if content.original is None and content.as_text("utf-8", translates=False) == "":
            content.assign("", encoding)
        return content.take_as_text(encoding)

    def write_text(self, written: str, encoding: str) -> bool:
        """False if nothing was written, since the text must be encoded to be sure."""
        if is_constant_text(written):
            written.encode(encoding)
        elif not can_encode(written, encoding):
            return False
        if not self.accepts_text(encoding):
            return False
        if not self.node.is_null:
            self._prepare_change()
            self.node.content.append_text(written)
        self.seek_end()
        return True

    def truncate(self, size: int) -> None:
        self.seek(self.tell())
        self._prepare_change()
        self.node.content.assign(
            self.node.content.as_bytes()[:size].ljust(size, b"\0") if size else ""
        )

    def _prepare_change(self) -> None:
        if self.node.times:
            self.node.times = {}
        for other in table.values():
            if other is not self and other.node is self.node:
                other.seek(other.tell())


class Output(OpenFile):
    """Standard output or standard error. Only `run` keeps the first."""

    def __init__(self, is_kept: bool) -> None:
        super().__init__(Node(FILE), O_WRONLY)
        self._is_kept = is_kept

    def write(self, data: bytes) -> None:
        if self._is_kept and output_is_kept():
            write_output(data.decode("utf-8", "surrogateescape"))

    def write_text(self, written: str, encoding: str) -> bool:
        if self._is_kept and output_is_kept():
            write_output(written)
        return True


table: dict[int, OpenFile] = {1: Output(is_kept=True), 2: Output(is_kept=False)}
_has_standard_input = False


def require_flushed(node: Node, reader: OpenFile | None = None) -> None:
    for writer in table.values():
        if writer is not reader and writer.node is node and writer.is_unflushed:
            unsupported("reading a file that its writer has not flushed or closed is not modelled")


def opened(descriptor: int) -> OpenFile:
    global _has_standard_input
    if descriptor == 0 and not _has_standard_input:
        from stdlib._world.console import standard_input

        _has_standard_input = True
        table[0] = standard_input()
    if descriptor not in table:
        raise system_error(errors.EBADF)
    return table[descriptor]


def register(file: OpenFile) -> int:
    descriptor = 3
    while descriptor in table:
        descriptor += 1
    table[descriptor] = file
    return descriptor


def close(descriptor: int) -> None:
    opened(descriptor).is_unflushed = False
    del table[descriptor]


def open_entry(entry: Entry, flags: int, permissions: int, path: Any) -> OpenFile:
    writes = flags & (O_WRONLY | O_RDWR)
    if flags & O_TMPFILE == O_TMPFILE:
        files.existing(entry, path)
        return OpenFile(Node(FILE), flags, entry)
    if entry.node is None and flags & O_CREAT:
        node = Node(FILE)
        node.is_made = True
        node.permissions = permissions & ~files.umask & 0o7777
        files.place(entry, node, path)
    else:
        node = files.existing(entry, path)
        if flags & O_CREAT and flags & O_EXCL:
            raise system_error(errors.EEXIST, fspath(path))
        if node.kind == FOLDER and writes:
            raise system_error(errors.EISDIR, fspath(path))
        if node.kind == FILE and flags & O_DIRECTORY:
            raise system_error(errors.ENOTDIR, fspath(path))
        (files.require_change if writes else files.require_access)(entry, path)
    file = OpenFile(node, flags, entry)
    if flags & O_TRUNC and writes:
        file.truncate(0)
    if writes and node.content.original is None and node.content.as_text("utf-8", False) == "":
        file.seek_end()
    return file
