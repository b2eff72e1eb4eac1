"""The functions of `posix` that concern the process and its host."""

from __future__ import annotations

from _native import unsupported
from runtime.sequences import to_c_int, to_count
from runtime.struct_sequences import struct_sequence
from stdlib._world import errors
from stdlib._world.paths import fspath, system_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    *("WCOREDUMP", "WEXITSTATUS", "WIFCONTINUED", "WIFEXITED", "WIFSIGNALED", "WIFSTOPPED"),
    *("WSTOPSIG", "WTERMSIG", "cpu_count", "getegid", "geteuid", "getgid", "getlogin", "getpid"),
    *("getppid", "getuid", "putenv", "register_at_fork", "strerror", "system", "terminal_size"),
    *("uname", "uname_result", "unsetenv", "urandom", "waitstatus_to_exitcode"),
]

terminal_size = struct_sequence("os.terminal_size", "columns lines")
uname_result = struct_sequence("posix.uname_result", "sysname nodename release version machine")


def _host() -> Any:
    from stdlib._world import host

    return host


def getpid() -> Any:
    return _host().number("os.getpid", 2, 2**22, 4242)


def getppid() -> Any:
    return _host().number("os.getppid", 0, 2**22, 1)


def getuid() -> Any:
    return _host().number("os.getuid", 0, 2**32 - 2, 1000)


def geteuid() -> Any:
    return _host().number("os.geteuid", 0, 2**32 - 2, 1000)


def getgid() -> Any:
    return _host().number("os.getgid", 0, 2**32 - 2, 1000)


def getegid() -> Any:
    return _host().number("os.getegid", 0, 2**32 - 2, 1000)


def cpu_count() -> Any:
    return _host().number("os.cpu_count", 1, 2**13, 1)


def getlogin() -> Any:
    return _host().name("os.getlogin", "user")


def uname() -> Any:
    _host().note_usual_machine()
    return uname_result(("Linux", "host", "6.1.0", "#1 SMP", "x86_64"))


def urandom(size: int, /) -> Any:
    size = to_count(size)
    if size < 0:
        raise ValueError("negative argument not allowed")
    return _host().random_bytes(size)


def system(command: Any) -> int:
    from stdlib._world.processes import run_in_shell

    system_text(fspath(command))
    return run_in_shell()


def putenv(name: Any, value: Any, /) -> None:
    """Only a child process would see the change."""
    name = system_text(fspath(name))
    system_text(fspath(value))
    if "=" in name:
        raise ValueError("illegal environment variable name")
    if not name:
        raise errors.system_error(errors.EINVAL)


def unsetenv(name: Any, /) -> None:
    name = system_text(fspath(name))
    if not name or "=" in name:
        raise errors.system_error(errors.EINVAL)


def register_at_fork(
    *, before: Any = None, after_in_child: Any = None, after_in_parent: Any = None
) -> None:
    """No path gets past `fork`, so the hooks never run."""
    if before is None and after_in_child is None and after_in_parent is None:
        raise TypeError("At least one argument is required.")


def strerror(code: int, /) -> str:
    code = to_c_int(code)
    if code not in errors.MESSAGES:
        unsupported("the message of this error number is not modelled")
    return errors.MESSAGES[code]


def WCOREDUMP(status: int, /) -> bool:
    return to_c_int(status) & 0x80 != 0


def WIFCONTINUED(status: int) -> bool:
    return to_c_int(status) == 0xFFFF


def WIFSTOPPED(status: int) -> bool:
    return to_c_int(status) & 0xFF == 0x7F


def WTERMSIG(status: int) -> int:
    return to_c_int(status) & 0x7F


def WIFEXITED(status: int) -> bool:
    return WTERMSIG(status) == 0


def WIFSIGNALED(status: int) -> bool:
    return 0 < WTERMSIG(status) < 0x7F


def WEXITSTATUS(status: int) -> int:
    return to_c_int(status) >> 8 & 0xFF


WSTOPSIG = WEXITSTATUS


def waitstatus_to_exitcode(status: int) -> int:
    if WIFEXITED(status):
        return WEXITSTATUS(status)
    if WIFSIGNALED(status):
        return -WTERMSIG(status)
    raise ValueError(f"unknown wait status: {status}")
