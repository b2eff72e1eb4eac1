#: check counted => proved
#: check released_twice => bug RuntimeError
#: check deadlock => unsupported
#: check spawned => unsupported
#: check unset => bug LookupError
#: run isolated => return (1, 2, 'MainThread')
"""The real `threading` and `contextvars`, in a program that has one thread."""

import contextvars
import threading

depth = contextvars.ContextVar("depth")


def counted(items: list[int]) -> int:
    """
    post: _ == len(items)
    """
    lock = threading.Lock()
    count = 0
    for _item in items:
        with lock:
            count += 1
    return count


def released_twice(early: bool) -> None:
    lock = threading.RLock()
    with lock:
        if early:
            lock.release()


def deadlock() -> None:
    lock = threading.Lock()
    with lock, lock:
        pass


def spawned() -> None:
    threading.Thread(target=print).start()


def unset(n: int) -> int:
    def read() -> int:
        if n > 0:
            depth.set(n)
        return depth.get()

    return contextvars.Context().run(read)


def isolated() -> tuple:
    local = threading.local()
    local.value = 2
    depth.set(1)
    contextvars.copy_context().run(depth.set, 5)
    return depth.get(), local.value, threading.current_thread().name
