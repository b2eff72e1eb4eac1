#: check through_a_getter => bug IndexError
#: check through_an_alias => bug IndexError
#: check through_a_part => bug IndexError
#: check through_a_closure => bug ZeroDivisionError
#: check through_an_iterator => bug ZeroDivisionError
#: check through_a_cache => bug IndexError
#: check through_an_attribute => bug ZeroDivisionError
#: check made_late => bug IndexError
#: check through_a_constructor --timeout 1 => unknown
#: check Pool.share --timeout 1 => unknown
#: check Groups.firsts => bug IndexError
#: check Gauge.read => bug AttributeError
#: check Holder.share --timeout 1 => unknown
#: check untouched => proved
"""What an earlier call can leave behind, by ways that name no global."""

import collections
import functools
import itertools

_HELD = [1]
FIRST = [1]
SECOND = FIRST
ROWS = {"top": [1]}
TOP = ROWS["top"]
LATE = None
SPARE = [1]
FIXED = [1]
_numbers = itertools.count(-1)


def held():
    return _HELD


def empty_all():
    held().clear()
    SECOND.clear()
    TOP.clear()


def through_a_getter():
    return _HELD[0]


def through_an_alias():
    return FIRST[0]


def through_a_part():
    return ROWS["top"][0]


def _countdown():
    left = 2

    def step():
        nonlocal left
        left -= 1
        return 1 // left

    return step


_step = _countdown()


def through_a_closure():
    return _step()


def through_an_iterator():
    return 1 // next(_numbers)


@functools.lru_cache
def _row():
    return [1]


def through_a_cache():
    return _row().pop()


def through_an_attribute():
    through_an_attribute.left -= 1
    return 1 // through_an_attribute.left


through_an_attribute.left = 2


def begin():
    global LATE
    LATE = [1]


def finish():
    if LATE:
        LATE.clear()


def made_late():
    return 0 if LATE is None else LATE[0]


class Eater:
    def __init__(self):
        SPARE.clear()


def refill():
    SPARE.append(1)


def through_a_constructor():
    return SPARE[0]


class Pool:
    size = 1

    @classmethod
    def drain(cls):
        cls.size = 0

    def share(self):
        return 1 // self.size


class Groups:
    def __init__(self):
        self.members = collections.defaultdict(list)

    def of(self, key: int):
        return self.members[key]

    def firsts(self):
        return [group[0] for group in self.members.values()]


class Gauge:
    def __init__(self):
        self._level = 1

    level = property(lambda self: self._level)

    @level.deleter
    def level(self):
        del self._level

    def read(self):
        return self._level


class Part:
    def __init__(self):
        self.weight = 1

    def lighten(self):
        self.weight = 0


class Holder:
    def __init__(self):
        self.part = Part()

    def share(self):
        return 1 // self.part.weight


def strip(holder: Holder):
    holder.part.lighten()


def untouched():
    return FIXED[0]
