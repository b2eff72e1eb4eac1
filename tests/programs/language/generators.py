#: run - => normal
log = []


def inner():
    try:
        received = yield 1
        try:
            yield received
        except KeyError:
            yield "caught"
        return "result"
    finally:
        log.append("inner done")


def outer():
    try:
        result = yield from inner()
        yield result
        yield from [7, 8]
    finally:
        log.append("outer done")


running = outer()
assert (next(running), running.send("sent"), running.throw(KeyError())) == (1, "sent", "caught")
assert list(running) == ["result", 7, 8] and log == ["inner done", "outer done"]

log.clear()
running = outer()
next(running)
running.close()
assert log == ["inner done", "outer done"]


def over_a_list():
    try:
        yield from [1, 2]
    except KeyError:
        yield "thrown at the delegator"


running = over_a_list()
assert (next(running), running.throw(KeyError())) == (1, "thrown at the delegator")


def first_iterable_is_taken_at_once():
    items, factor = [1, 2], 1
    lazy = (item * factor for item in items)
    items, factor = [], 10
    return list(lazy)


assert first_iterable_is_taken_at_once() == [10, 20]
assert list((lambda: (yield 3))()) == [3]

pairs = [(1, 2), (3, 4)]
assert all(a < b for a, b in pairs) and not any(a > b for a, b in pairs)
assert all(x > 2 for pair in pairs if pair[0] > 1 for x in pair)
assert any(x == 4 for pair in pairs if pair[0] > 1 for x in pair)
assert not all(1 // x > 5 for x in (1, 0))
assert all(x for x in []) is True and any(x for x in "a") is True

log.clear()
assert all(log.append(x) is None for x in range(3)) and log == [0, 1, 2]
rest = iter([0, 1, 2])
assert any(x for x in rest) and list(rest) == [2]
