"""What a summary says of a result is true of CPython's.

The summaries run in CPython here. Where one asks for an open value it gets the true result, and
each fact that it defines must hold.
"""

import itertools
import runpy
import sys
import types
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src" / "prelude" / "python" / "runtime" / "summaries.py"
STRS = [
    "".join(each) for size in range(5) for each in itertools.product("a ,\n\r\x1c", repeat=size)
]
TEXTS = STRS + [text.encode() for text in STRS]


class Oracle(types.ModuleType):
    """Stands for the intrinsics."""

    result = None
    arbitrary_items = assume = open_int = unsupported = None

    def open_text(self, like, _what):
        assert type(self.result) is type(like)
        return self.result

    def arbitrary_texts(self, like, shortest):
        assert all(type(each) is type(like) and len(each) >= shortest for each in self.result)
        return self.result

    def define(self, fact):
        assert fact

    def holds_only_text(self, _items, _like):
        return False

    def next_word(self, text, _start):
        return len(text) - len(text.lstrip()), None


@pytest.fixture
def covers(monkeypatch):
    oracle = Oracle("_native")
    monkeypatch.setitem(sys.modules, "_native", oracle)
    summaries = runpy.run_path(str(SOURCE))

    def check(name, result, *arguments):
        oracle.result = result
        assert summaries[name](*arguments) == result

    return check


def alike(text, *parts):
    return parts if isinstance(text, str) else [part.encode() for part in parts]


def test_splitting(covers):
    for text in TEXTS:
        covers("words_of", text.split(), text)
        for separator in alike(text, ",", "aa", "\r\n"):
            covers("pieces_of", text.split(separator), text, separator)
        for keeps_ends in (False, True):
            covers("lines_of", text.splitlines(keeps_ends), text, keeps_ends)


def test_replacing(covers):
    for text in TEXTS:
        for old, new in itertools.product(alike(text, "", "a", "a,"), repeat=2):
            for count in (-1, 0, 1):
                covers("with_replacements", text.replace(old, new, count), text, old, new)


def test_joining(covers):
    for text in TEXTS:
        for separator in alike(text, "", ", "):
            items = text.splitlines()
            covers("join_of", separator.join(items), separator, items)
    with pytest.raises(TypeError):
        covers("join_of", "", "", ["a", 1])


def test_a_change_of_case_gives_one_to_three_letters():
    letters = [chr(code) for code in range(0x20000)]  # no later letter has a case
    for method in (str.lower, str.upper, str.title, str.casefold, str.swapcase):
        assert set(map(len, map(method, letters))) <= {1, 2, 3}
