#: check Lexer.width => proved
#: check Lexer.share => bug ZeroDivisionError
#: check Lexer.matches => unsupported
#: check Lexer.skipped => unsupported
#: check derived_from_it => unsupported
#: check hidden_from_probes => unsupported
#: check handed_to_a_library => unsupported
#: check named_by_a_descriptor => bug ZeroDivisionError
#: check class_that_may_not_exist => unsupported
"""A statement of a class body that is not modelled costs what it touches, and no more."""

import heapq
import pyexpat


class Lexer:
    TAB = 4
    WORD = pyexpat.ParserCreate()
    SOURCE = WORD.intern
    ORDER = [0, 1]  # noqa: RUF012
    heapq.heappush(ORDER, pyexpat.version_info[0])

    def width(self, tabs: int) -> int:
        return tabs // self.TAB

    def share(self, tabs: int) -> int:
        return self.TAB // tabs

    def matches(self, text: str) -> bool:
        return self.WORD.Parse(text) is not None

    @pyexpat.ExpatError
    def skipped(self):
        pass


class Zeroing:
    def __init__(self, name):
        pass

    def __set_name__(self, owner, name):
        owner.size = 0


class Sized:
    size = 1
    marker = Zeroing(pyexpat.EXPAT_VERSION)


try:

    class Doubtful:
        size = 1
        broken = pyexpat.ParserCreate(0)

except Exception:
    Doubtful = None


def derived_from_it():
    return len(Lexer.SOURCE)


def hidden_from_probes():
    assert Lexer().WORD is None


def handed_to_a_library():
    return 1 // Lexer.ORDER[1]


def named_by_a_descriptor():
    return 1 // Sized.size


def class_that_may_not_exist():
    return Doubtful.size
