"""The functions of `posix` that take a file descriptor."""

from __future__ import annotations

from _native import rest_on
from runtime.buffers import to_bytes
from runtime.sequences import to_c_int, to_count
from stdlib._world import descriptors, errors, files, terminal
from stdlib._world.errors import system_error
from stdlib.posix import names
from stdlib.posix.status import stat_result

__all__ = [
    *("close", "closerange", "device_encoding", "dup", "dup2", "fchdir", "fchmod", "fdatasync"),
    *("fstat", "fsync", "ftruncate", "get_blocking", "get_inheritable", "get_terminal_size"),
    *("isatty", "lseek", "read", "set_inheritable", "write"),
]


def _file(descriptor: int) -> descriptors.OpenFile:
    return descriptors.opened(to_c_int(descriptor))


def close(fd: int) -> None:
    descriptors.close(to_c_int(fd))


def closerange(fd_low: int, fd_high: int, /) -> None:
    for descriptor in list(descriptors.table):
        if fd_low <= descriptor < fd_high:
            close(descriptor)


def dup(fd: int, /) -> int:
    return descriptors.register(_file(fd))


def dup2(fd: int, fd2: int, inheritable: bool = True) -> int:
    descriptors.table[to_c_int(fd2)] = _file(fd)
    return fd2


def read(fd: int, length: int, /) -> bytes:
    file, length = _file(fd), to_count(length)
    if length < 0:
        raise system_error(errors.EINVAL)
    if not file.can_read or file.node.kind == files.FOLDER:
        raise system_error(errors.EISDIR if file.can_read else errors.EBADF)
    return file.read(length)


def write(fd: int, data: bytes, /) -> int:
    file, data = _file(fd), to_bytes(data)
    if not file.can_write:
        raise system_error(errors.EBADF)
    file.write(data)
    return len(data)


def lseek(fd: int, position: int, whence: int, /) -> int:
    file, position, whence = _file(fd), to_count(position), to_c_int(whence)
    if not file.can_seek:
        raise system_error(errors.ESPIPE)
    if whence in (1, 2):
        position += file.tell() if whence == 1 else file.node.content.size()
    if position < 0 or whence not in (0, 1, 2):
        raise system_error(errors.EINVAL)
    file.seek(position)
    return position


def fstat(fd: int) -> stat_result:
    return stat_result(_file(fd).node)


def ftruncate(fd: int, length: int, /) -> None:
    names.truncate(to_c_int(fd), to_count(length))


def fchmod(fd: int, mode: int) -> None:
    names.chmod(to_c_int(fd), mode)


def fchdir(fd: int) -> None:
    names.chdir(to_c_int(fd))


def fsync(fd: int) -> None:
    _file(fd if isinstance(fd, int) else fd.fileno())


fdatasync = fsync


def isatty(fd: int, /) -> object:
    if to_c_int(fd) in (1, 2):
        return terminal.is_attached()
    _assume_no_terminal(fd)
    return False


def _assume_no_terminal(fd: int) -> None:
    if to_c_int(fd) in (0, 1, 2):
        rest_on("no standard stream is a terminal")


def device_encoding(fd: int) -> None:
    _assume_no_terminal(fd)


def get_terminal_size(fd: int = 1, /) -> None:
    _assume_no_terminal(fd)
    raise system_error(errors.ENOTTY)


def get_blocking(fd: int, /) -> bool:
    _file(fd)
    return True


def get_inheritable(fd: int, /) -> bool:
    return _file(fd).entry is None


def set_inheritable(fd: int, inheritable: bool, /) -> None:
    _file(fd)
