#: run scheduled => return ['fast', 'slow', 'late', 3]
#: check average => bug ZeroDivisionError
#: check piped => proved
"""The real `asyncio`, on a clock that jumps to the next timer."""

import asyncio


async def _after(delay, name, log):
    await asyncio.sleep(delay)
    log.append(name)


def scheduled():
    async def main():
        log = []
        await asyncio.gather(_after(0.2, "slow", log), _after(0.01, "fast", log))
        try:
            await asyncio.wait_for(_after(60, "never", log), 0.01)
        except TimeoutError:
            log.append("late")
        async with asyncio.TaskGroup() as group, asyncio.Lock():
            task = group.create_task(asyncio.sleep(0, 3))
        return [*log, task.result()]

    return asyncio.run(main())


async def average(a: int, b: int) -> int:
    parts = await asyncio.gather(asyncio.sleep(0, a), asyncio.sleep(0, b))
    return 100 // sum(parts)


async def piped(n: int) -> None:
    queue = asyncio.Queue(1)
    reader = asyncio.create_task(queue.get())
    await queue.put(n)
    assert await reader == n
