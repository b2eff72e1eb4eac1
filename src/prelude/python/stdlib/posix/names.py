"""The functions of `posix` that take a path."""

from __future__ import annotations

from _native import (
    importer,
    is_asked_by_library,
    is_constant_text,
    rest_on,
    type_name,
    under_approximate,
    unknown,
    unsupported,
)
from runtime.sequences import to_c_int
from stdlib._world import descriptors, errors, files, paths
from stdlib._world.choices import stand_in
from stdlib._world.errors import system_error
from stdlib._world.files import FILE, FOLDER, Entry, Node, existing
from stdlib._world.paths import fspath
from stdlib.posix.status import DirEntry, ScandirIterator, stat_result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    *("access", "chdir", "chmod", "getcwd", "getcwdb", "listdir", "lstat", "mkdir", "open"),
    *("readlink", "remove", "rename", "replace", "rmdir", "scandir", "stat", "truncate", "umask"),
    *("unlink", "utime"),
]


def _folder_of(descriptor: int) -> Entry:
    file = descriptors.opened(to_c_int(descriptor))
    if file.entry is None or file.node.kind != FOLDER:
        raise system_error(errors.ENOTDIR)
    return file.entry


def _entry(function: str, path: Any, dir_fd: int | None = None) -> Entry:
    if not isinstance(path, (str, bytes)) and not hasattr(type(path), "__fspath__"):
        raise TypeError(
            f"{function}: path should be string, bytes or os.PathLike, not {type_name(path)}"
        )
    return files.resolve(path, "os." + function, None if dir_fd is None else _folder_of(dir_fd).key)


def _node(function: str, path: Any, dir_fd: int | None, changes: bool = False) -> Node:
    if isinstance(path, int):
        return descriptors.opened(path).node
    entry = _entry(function, path, dir_fd)
    node = existing(entry, path)
    if changes:
        files.require_change(entry, path)
    return node


def _folder(function: str, path: Any) -> tuple[Entry, Node]:
    entry = _folder_of(path) if isinstance(path, int) else _entry(function, path)
    node = existing(entry, path)
    if node.kind != FOLDER:
        raise system_error(errors.ENOTDIR, fspath(path))
    files.require_access(entry, path)
    return entry, node


def stat(path: Any, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> stat_result:
    return stat_result(_node("stat", path, dir_fd))


def lstat(path: Any, *, dir_fd: int | None = None) -> stat_result:
    return stat_result(existing(_entry("lstat", path, dir_fd), path))


def access(
    path: Any,
    mode: int,
    *,
    dir_fd: int | None = None,
    effective_ids: bool = False,
    follow_symlinks: bool = True,
) -> bool:
    mode = to_c_int(mode)
    try:
        entry = _entry("access", path, dir_fd)
        node = existing(entry, path)
        if mode:
            files.require_access(entry, path, changes=mode & 2 != 0)
    except OSError:
        return False
    if mode & 1 and node.original is not None:
        unsupported("whether a file may be executed is not modelled")
    return node.permissions >> 6 & mode == mode


def readlink(path: Any, *, dir_fd: int | None = None) -> str:
    existing(_entry("readlink", path, dir_fd), path)
    raise system_error(errors.EINVAL, fspath(path))


def open(path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
    flags, mode = to_c_int(flags), to_c_int(mode)
    file = descriptors.open_entry(_entry("open", path, dir_fd), flags, mode, path)
    return descriptors.register(file)


def _listing(entry: Entry, node: Node) -> list[str]:
    names = files.names_in(entry, node)
    if len(names) > 1 and not importer():
        under_approximate("only one order of the names in a folder is tried")
    return names


def listdir(path: Any = None) -> list[Any]:
    path = "." if path is None else path
    given = "" if isinstance(path, int) else fspath(path)
    return [paths.like(given, name) for name in _listing(*_folder("listdir", path))]


def scandir(path: Any = None) -> ScandirIterator:
    path = "." if path is None else path
    entry, node = _folder("scandir", path)
    given = "" if isinstance(path, int) else fspath(path)
    slash = paths.like(given, "/")
    start = given if not given or given.endswith(slash) else given + slash
    found = []
    for name in _listing(entry, node):
        child = existing(files.find(paths.inside(entry.key, name)), name)
        found.append(DirEntry(paths.like(given, name), start + paths.like(given, name), child))
    return ScandirIterator(found)


def mkdir(path: Any, mode: int = 0o777, *, dir_fd: int | None = None) -> None:
    entry = _entry("mkdir", path, dir_fd)
    if entry.node is not None:
        raise system_error(errors.EEXIST, fspath(path))
    node = Node(FOLDER)
    node.is_listed = node.is_made = True
    node.permissions = to_c_int(mode) & ~files.umask & 0o7777
    files.place(entry, node, path)


def rmdir(path: Any, *, dir_fd: int | None = None) -> None:
    entry = _entry("rmdir", path, dir_fd)
    node = existing(entry, path)
    if node.kind != FOLDER:
        raise system_error(errors.ENOTDIR, fspath(path))
    files.require_change(entry, path)
    if files.names_in(entry, node):
        raise system_error(errors.ENOTEMPTY, fspath(path))
    entry.node = None


def _unlink(function: str, path: Any, dir_fd: int | None) -> None:
    entry = _entry(function, path, dir_fd)
    if existing(entry, path).kind == FOLDER:
        raise system_error(errors.EISDIR, fspath(path))
    files.require_change(entry, path)
    entry.node = None


def unlink(path: Any, *, dir_fd: int | None = None) -> None:
    _unlink("unlink", path, dir_fd)


def remove(path: Any, *, dir_fd: int | None = None) -> None:
    _unlink("remove", path, dir_fd)


def _move(source: Entry, target: Entry, src: Any, dst: Any) -> None:
    node = existing(source, src)
    files.require_change(source, src)
    if target is source:
        return
    if target.node is not None:
        if target.kind != node.kind:
            number = errors.EISDIR if node.kind == FILE else errors.ENOTDIR
            raise system_error(number, fspath(src), fspath(dst))
        if node.kind == FOLDER and files.names_in(target, target.node):
            raise system_error(errors.ENOTEMPTY, fspath(src), fspath(dst))
    held = [] if node.kind == FILE else files.below(source)
    for folder in [source, *held]:
        if folder.node is not None and folder.kind == FOLDER and not folder.node.is_listed:
            unsupported("moving a folder whose content is not known is not modelled")
    if node.kind == FOLDER and target.key.startswith(source.key + "/"):
        raise system_error(errors.EINVAL, fspath(src), fspath(dst))
    files.place(target, node, dst)
    source.node = None
    for each in held:
        files.find(target.key + each.key[len(source.key) :]).node = each.node
        each.node = None


def rename(
    src: Any, dst: Any, *, src_dir_fd: int | None = None, dst_dir_fd: int | None = None
) -> None:
    _move(_entry("rename", src, src_dir_fd), _entry("rename", dst, dst_dir_fd), src, dst)


def replace(
    src: Any, dst: Any, *, src_dir_fd: int | None = None, dst_dir_fd: int | None = None
) -> None:
    _move(_entry("replace", src, src_dir_fd), _entry("replace", dst, dst_dir_fd), src, dst)


def chmod(path: Any, mode: int, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> None:
    node, permissions = _node("chmod", path, dir_fd, changes=True), to_c_int(mode) & 0o7777
    if permissions & 0o600 != 0o600:
        rest_on("permissions that the program takes away do not stop it")
    node.permissions = permissions


def utime(
    path: Any,
    times: tuple[float, float] | None = None,
    *,
    ns: tuple[int, int] | None = None,
    dir_fd: int | None = None,
    follow_symlinks: bool = True,
) -> None:
    if times is not None and ns is not None:
        raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
    if times is not None and (not isinstance(times, tuple) or len(times) != 2):
        raise TypeError("utime: 'times' must be either a tuple of two ints or None")
    if ns is not None:
        times = (ns[0] / 10**9, ns[1] / 10**9)
    node = _node("utime", path, dir_fd, changes=True)
    node.times = {} if times is None else {"access": times[0] + 0.0, "change": times[1] + 0.0}


def truncate(path: Any, length: int) -> None:
    if isinstance(path, int):
        file = descriptors.opened(path)
    else:
        file = descriptors.open_entry(_entry("truncate", path), descriptors.O_WRONLY, 0, path)
    if length < 0 or not file.can_write:
        raise system_error(errors.EINVAL)
    file.truncate(length)


def getcwd() -> Any:
    if importer() == "project":
        return unknown("an import reads the working folder, which is unknown")
    folder = paths.absolute(files.working_folder)
    if not importer():
        stand_in("the name of the working folder does not matter")
        if not is_asked_by_library():
            under_approximate("only one working folder is tried")
        files.note_use("os.getcwd")
        if is_constant_text(folder):
            files.folders_told.append(folder)
    return folder


def getcwdb() -> Any:
    return paths.like(b"", getcwd())


def chdir(path: Any) -> None:
    files.working_folder = _folder("chdir", path)[0].key


def umask(mask: int, /) -> int:
    previous, files.umask = files.umask, to_c_int(mask) & 0o777
    return previous
