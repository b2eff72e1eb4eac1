#: check share_of_the_tally --timeout 0.3 => unknown
#: check share_of_the_hidden --timeout 0.3 => unknown
#: check share_of_the_lent --timeout 0.3 => unknown
#: check share_of_a_level --timeout 0.3 => unknown
#: check share_of_the_low --timeout 0.3 => unknown
#: check describe_a_word --timeout 0.3 => unknown|bug
#: check title_of_the_tally => proved
#: check share_of_the_private => proved
"""Objects that the import makes, and that users can change by their public methods."""

import enum
import functools


class Tally:
    def __init__(self):
        self.count = 1
        self.title = "votes"

    def reset(self):
        self._set(0)

    def _set(self, count):
        self.count = count


tally = Tally()
_hidden = Tally()
reset = _hidden.reset
_lent = Tally()
_private = Tally()


def lent():
    return _lent


def share_of_the_tally():
    return 1 // tally.count


def title_of_the_tally():
    return tally.title[0]


def share_of_the_hidden():
    return 1 // _hidden.count


def share_of_the_lent():
    return 1 // _lent.count


def share_of_the_private():
    return 1 // _private.count


class Level(enum.Enum):
    LOW = 1
    HIGH = 2

    def __init__(self, weight):
        self.weight = weight

    def mute(self):
        self.weight = 0


def share_of_a_level(level: Level):
    return 1 // level.weight


def share_of_the_low():
    return 1 // Level.LOW.weight


@functools.singledispatch
def _describe(value):
    return "something"


def be_terse():
    _describe.register(str, lambda word: "")


def describe_a_word(word: str):
    return _describe(word)[0]
