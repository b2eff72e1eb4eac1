"""The module `_thread`, for a program that has one thread. Starting another is not modelled."""

from __future__ import annotations

from _native import overrides, type_name, unknown, unsupported
from runtime.numbers import to_float
from runtime.sequences import to_count
from runtime.struct_sequences import struct_sequence
from runtime.versions import LOCK_IS_A_CLASS, RLOCK_TELLS_IF_LOCKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TIMEOUT_MAX = 9223372036.0
error = RuntimeError

_MAIN_THREAD = 0x7F0000001000


def get_ident() -> int:
    return _MAIN_THREAD


_get_main_thread_ident = get_ident


def get_native_id() -> int:
    return unknown("the system's id of a thread is not modelled")  # type: ignore[no-any-return]


def _waits_for_ever(blocking: Any, timeout: Any) -> bool:
    if type(timeout) is int and timeout == -1:
        return bool(blocking)
    seconds = to_float(timeout)
    if seconds is None:
        raise TypeError(f"'{type_name(timeout)}' object cannot be interpreted as an integer")
    if seconds != seconds:
        raise ValueError("Invalid value NaN (not a number)")
    if abs(seconds) > TIMEOUT_MAX:
        raise OverflowError("timestamp too large to convert to C _PyTime_t")
    if seconds != -1:
        if not blocking:
            raise ValueError("can't specify a timeout for a non-blocking call")
        if seconds < 0:
            raise ValueError("timeout value must be positive")
    return bool(blocking) and seconds == -1


class lock:
    __slots__ = ("__everypath_held__", "__weakref__")
    __unmodelled__ = ()
    __everypath_held__: bool

    def __new__(cls) -> Any:
        if not LOCK_IS_A_CLASS:
            raise TypeError("cannot create '_thread.lock' instances")
        return allocate_lock()

    def acquire(self, blocking: Any = True, timeout: Any = -1) -> bool:
        waits = _waits_for_ever(blocking, timeout)
        if not self.__everypath_held__:
            self.__everypath_held__ = True
            return True
        if waits:
            unsupported("waiting for another thread to release a lock is not modelled")
        return False

    def release(self) -> None:
        if not self.__everypath_held__:
            raise RuntimeError("release unlocked lock")
        self.__everypath_held__ = False

    def locked(self) -> bool:
        return self.__everypath_held__

    def __exit__(self, *details: object) -> None:
        self.release()

    def _at_fork_reinit(self) -> None:
        self.__everypath_held__ = False

    def __repr__(self) -> str:
        return f"<{'' if self.locked() else 'un'}locked _thread.lock object at {id(self):#x}>"

    def __reduce_ex__(self, protocol: object, /) -> Any:
        raise TypeError("cannot pickle '_thread.lock' object")

    __enter__ = acquire_lock = acquire
    release_lock = release
    locked_lock = locked


LockType = lock


def allocate_lock() -> lock:
    made = object.__new__(lock)
    made.__everypath_held__ = False
    return made


allocate = _set_sentinel = allocate_lock


class RLock:
    __slots__ = ("__everypath_count__", "__weakref__")
    __unmodelled__ = ()
    __everypath_count__: int

    def __new__(cls, /, *arguments: object, **keywords: object) -> Any:
        made = object.__new__(cls)
        made.__everypath_count__ = 0
        return made

    def acquire(self, blocking: Any = True, timeout: Any = -1) -> bool:
        _waits_for_ever(blocking, timeout)
        self.__everypath_count__ += 1
        return True

    __enter__ = acquire

    def release(self) -> None:
        if self.__everypath_count__ == 0:
            raise RuntimeError("cannot release un-acquired lock")
        self.__everypath_count__ -= 1

    def __exit__(self, *details: object) -> None:
        RLock.release(self)

    def _is_owned(self) -> bool:
        return self.__everypath_count__ > 0

    if RLOCK_TELLS_IF_LOCKED:
        locked = _is_owned

    def _recursion_count(self) -> int:
        return self.__everypath_count__

    def _release_save(self) -> tuple[int, int]:
        count = self.__everypath_count__
        if count == 0:
            raise RuntimeError("cannot release un-acquired lock")
        self.__everypath_count__ = 0
        return count, _MAIN_THREAD

    def _acquire_restore(self, state: tuple[int, int], /) -> None:
        self.__everypath_count__ = state[0]

    def _at_fork_reinit(self) -> None:
        self.__everypath_count__ = 0

    def __repr__(self) -> str:
        count = self.__everypath_count__
        name = "_thread.RLock" if type(self) is RLock else type(self).__name__
        state, owner = ("locked", _MAIN_THREAD) if count else ("unlocked", 0)
        return f"<{state} {name} object owner={owner} count={count} at {id(self):#x}>"

    def __reduce_ex__(self, protocol: object, /) -> Any:
        raise TypeError("cannot pickle '_thread.RLock' object")


class _local:
    __unmodelled__ = ()

    def __new__(cls, /, *arguments: object, **keywords: object) -> Any:
        if (arguments or keywords) and not overrides(cls, "__init__"):
            raise TypeError("Initialization arguments are not supported")
        return object.__new__(cls)

    def __setattr__(self, name: str, value: object, /) -> None:
        _local.__check_writable(self, name)
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str, /) -> None:
        _local.__check_writable(self, name)
        object.__delattr__(self, name)

    def __check_writable(self, name: str) -> None:
        if name == "__dict__":
            raise AttributeError(f"'{type_name(self)}' object attribute '__dict__' is read-only")

    def __reduce_ex__(self, protocol: object, /) -> Any:
        raise TypeError(f"cannot pickle '{type_name(self)}' object")


class _ThreadHandle:
    def __init__(self) -> None:
        self.ident = 0
        self._is_done = False

    def is_done(self) -> bool:
        return self._is_done

    def _set_done(self) -> None:
        self._is_done = True


def _make_thread_handle(ident: int, /) -> _ThreadHandle:
    handle = _ThreadHandle()
    handle.ident = ident
    return handle


_ExceptHookArgs = struct_sequence(
    "_thread._ExceptHookArgs", "exc_type exc_value exc_traceback thread"
)


def start_new_thread(*arguments: object, **keywords: object) -> int:
    unsupported("starting a thread is not modelled")


start_new = start_joinable_thread = start_new_thread


def exit() -> None:
    raise SystemExit


exit_thread = exit
_stack_size = 0


def stack_size(size: int = 0, /) -> int:
    global _stack_size
    wanted = to_count(size)
    if wanted < 0:
        raise ValueError("size must be 0 or a positive value")
    if 0 < wanted < 0x8000:
        raise ValueError(f"size not valid: {wanted} bytes")
    before, _stack_size = _stack_size, wanted
    return before


def _count() -> int:
    return 0


def daemon_threads_allowed() -> bool:
    return True


def _is_main_interpreter() -> bool:
    return True


def _shutdown() -> None:
    pass


def _excepthook(details: object, /) -> None:
    unsupported("reporting the exception of a thread is not modelled")


interrupt_main = unknown("interrupting the main thread is not modelled")
set_name = unknown("naming a thread is not modelled")
