#: check left_by_break => unsupported
#: check left_inside_a_delegation => unsupported
#: check closed => proved
#: check run_to_its_end => proved
#: check delegation_without_cleanup => proved
#: check dropped_in_a_late_round --unroll 1 => unknown
#: check dropped_inside_all --timeout 3 => unsupported
"""CPython runs the cleanup of a generator as soon as nothing refers to it."""


def logged(log):
    try:
        yield 1
    finally:
        log.append("closed")


def delegating(inner):
    yield from inner


def left_by_break():
    log = []
    for _ in logged(log):
        break
    assert not log


def left_inside_a_delegation():
    log = []
    next(delegating(logged(log)))
    assert not log


def closed():
    log = []
    generator = logged(log)
    next(generator)
    generator.close()
    assert log


def run_to_its_end():
    log = []
    assert list(logged(log)) == [1]
    assert log


def delegation_without_cleanup():
    assert next(delegating([1, 2])) == 1


def dropped_in_a_late_round(n: int):
    log = []
    # invariant: len(log) == 0
    for i in range(n):
        if i == 1000:
            generator = logged(log)
            next(generator)
    generator = None
    assert not log


def dropped_inside_all(items: list[int]):
    log = []
    all(next(logged(log)) for _ in items)
    assert not log
