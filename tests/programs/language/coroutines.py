#: run protocol => return None
#: run asynchronous_generators => return None
#: check share => bug ZeroDivisionError
#: check total => proved
#: check countdown => bug ZeroDivisionError
"""Coroutines and asynchronous generators. `check` runs one that a function returns."""


class Pause:
    def __await__(self):
        return (yield "paused")


class Session:
    def __init__(self, log):
        self.log = log

    async def __aenter__(self):
        return await Pause()

    async def __aexit__(self, kind, error, traceback):
        self.log.append(kind)
        return True


def _finish(coroutine):
    try:
        while True:
            coroutine.send(None)
    except StopIteration as stop:
        return stop.value


def protocol():
    log = []

    async def work():
        async with Session(log) as given:
            log.append(given)
            await Pause()
        return 5

    running = work()
    assert running.send(None) == "paused" and running.cr_await is not None
    assert running.send("key") == "paused" and running.cr_suspended
    try:
        running.throw(KeyError)
    except StopIteration as stop:
        log.append(stop.value)
    assert log == ["key", KeyError, 5] and running.cr_frame is None
    try:
        running.send(None)
    except RuntimeError:
        return
    raise AssertionError


def asynchronous_generators():
    log = []

    async def numbers():
        try:
            for n in range(3):
                await Pause()
                log.append((yield n))
        finally:
            await Pause()
            log.append("closed")

    async def use():
        source = numbers()
        assert await anext(source) == 0 and await source.asend("sent") == 1
        await source.aclose()
        assert await anext(source, "none") == "none"
        doubled = (2 * n async for n in numbers())
        return [n async for n in doubled]

    assert _finish(use()) == [0, 2, 4]
    assert log == ["sent", "closed", None, None, None, "closed"]


async def _minus(a: int, b: int) -> int:
    return a - b


async def share(n: int) -> int:
    return 12 // await _minus(n, 4)


async def total(n: int) -> None:
    assert await _minus(n, await _minus(n, 1)) == 1


async def countdown(n: int):
    for step in range(2):
        yield 6 // (n - step)
