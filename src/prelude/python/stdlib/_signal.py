"""The module `_signal`. Handlers can be set, and no signal ever comes."""

from __future__ import annotations

from _native import rest_on
from runtime.gaps import missing_functions
from runtime.model_globals import add_globals
from runtime.sequences import to_c_int

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# fmt: off
_CONSTANTS = dict(  # noqa: C408
    NSIG=65, SIG_BLOCK=0, SIG_UNBLOCK=1, SIG_SETMASK=2, SIGHUP=1, SIGINT=2, SIGQUIT=3, SIGILL=4,
    SIGTRAP=5, SIGIOT=6, SIGABRT=6, SIGFPE=8, SIGKILL=9, SIGBUS=7, SIGSEGV=11, SIGSYS=31,
    SIGPIPE=13, SIGALRM=14, SIGTERM=15, SIGUSR1=10, SIGUSR2=12, SIGCLD=17, SIGCHLD=17,
    SIGPWR=30, SIGIO=29, SIGURG=23, SIGWINCH=28, SIGPOLL=29, SIGSTOP=19, SIGTSTP=20, SIGCONT=18,
    SIGTTIN=21, SIGTTOU=22, SIGVTALRM=26, SIGPROF=27, SIGXCPU=24, SIGXFSZ=25, SIGRTMIN=34,
    SIGRTMAX=64, SIGSTKFLT=16, ITIMER_REAL=0, ITIMER_VIRTUAL=1, ITIMER_PROF=2, SIG_DFL=0,
    SIG_IGN=1,
)
# fmt: on
add_globals(__name__, _CONSTANTS)
add_globals(
    __name__,
    missing_functions(
        "signal",
        "alarm getitimer pause pidfd_send_signal pthread_kill pthread_sigmask raise_signal "
        "set_wakeup_fd setitimer siginterrupt sigpending sigtimedwait sigwait sigwaitinfo "
        "strsignal struct_siginfo",
    ),
)
__everypath_complete__ = True


class ItimerError(OSError):
    __module__ = "signal"


def default_int_handler(signalnum: int, frame: object, /) -> NoReturn:
    raise KeyboardInterrupt


_DEFAULT, _IGNORE = _CONSTANTS["SIG_DFL"], _CONSTANTS["SIG_IGN"]
_handlers: dict[int, Any] = {
    _CONSTANTS["SIGINT"]: default_int_handler,
    _CONSTANTS["SIGPIPE"]: _IGNORE,
    _CONSTANTS["SIGXFSZ"]: _IGNORE,
}


def getsignal(signalnum: int, /) -> Any:
    """The handler of a signal."""
    if not 0 < to_c_int(signalnum) < _CONSTANTS["NSIG"]:
        raise ValueError("signal number out of range")
    return _handlers.get(to_c_int(signalnum), _DEFAULT)


def signal(signalnum: int, handler: Any, /) -> Any:
    """Sets the handler of a signal, and gives the last one."""
    previous = getsignal(signalnum)
    if not callable(handler) and (type(handler) is not int or handler not in (_DEFAULT, _IGNORE)):
        raise TypeError(
            "signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object"
        )
    if signalnum in (_CONSTANTS["SIGKILL"], _CONSTANTS["SIGSTOP"]):
        raise OSError(22, "Invalid argument")
    rest_on("no signal arrives")
    _handlers[to_c_int(signalnum)] = handler
    return previous


def valid_signals() -> set[int]:
    """The numbers of all signals."""
    return set(range(1, _CONSTANTS["NSIG"])) - {32, 33}
