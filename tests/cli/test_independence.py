"""The functions of a file share its import, but no result depends on which others were checked."""

import pytest

SOURCE = '''
from collections import Counter
from dataclasses import dataclass

seen = []
limit = 3


@dataclass
class Box:
    size: int


def spoil(n: int) -> None:
    global limit
    limit = 0
    seen.append(n)
    Box.spoiled = True


def relies_on_the_import(n: int) -> int:
    assert not seen and not hasattr(Box, "spoiled")
    return n // limit


def counts(box: Box, words: list[str]) -> int:
    """
    pre: len(words) < 3
    """
    return box.size // Counter(words)["a"]


def loops(n: int) -> int:
    """
    post: _ >= 0
    """
    total = 0
    while total < n:
        total += abs(limit) + 1
    return total
'''
VERDICTS = {"spoil": "proved", "relies_on_the_import": "bug", "counts": "bug", "loops": "proved"}


def results(cli, *words):
    found = cli.json("check", *words, "--timeout=60")["results"]
    return [{**result, "stats": None} for result in found]


@pytest.mark.parametrize("jobs", [1, 3])
def test_together_is_as_alone(cli, jobs):
    cli.write("shared.py", SOURCE)
    together = results(cli, "shared.py", f"--jobs={jobs}")
    assert {result["function"]: result["verdict"] for result in together} == VERDICTS
    assert together == [results(cli, f"shared.py::{name}")[0] for name in VERDICTS]


def test_many_globals_keep_their_values(cli):
    names = "".join(f"g{n} = {n}\n" for n in range(200))
    cli.write("many.py", f"{names}del g70\ng70 = -1\ndef f():\n    return g0, g70, g199\n")
    assert cli.json("run", "many.py::f")["value"] == "(0, -1, 199)"


LEFTOVERS = {
    "a built-in that is hidden later": """
        import sizes
        def first(): sizes.size([])
        def second():
            sizes.len = lambda items: 5
            assert sizes.size([]) == 0
        """,
    "a part of a package": """
        import collections
        def first():
            import collections.abc
            return collections.deque
        def second(): return collections.abc.Sized, hasattr(collections, "deque")
        """,
    "the memory of the import": """
        table = [[n] * 50 for n in range(20000)]
        def first(): pass
        def second(): return len([[n] * 50 for n in range(20000)])
        """,
}


@pytest.mark.parametrize("name", LEFTOVERS)
def test_an_earlier_function_leaves_nothing_behind(cli, name):
    cli.write("sizes.py", "__name__ = 'sizes'\ndef size(items): return len(items)\n")
    cli.write("pair.py", LEFTOVERS[name])
    _, second = results(cli, "pair.py", "--jobs=1", "--memory=30")
    assert [second] == results(cli, "pair.py::second", "--memory=30")


def test_a_long_import_costs_no_function_its_tests(cli):
    cli.write(
        "slow.py", "for n in range(150_000): pass\ndef a(x: int): pass\ndef b(x: int): pass\n"
    )
    written = cli.json("tests", "slow.py", "--jobs=1", "--timeout=60")["results"]
    assert [len(each["cases"]) for each in written] == [1, 1]
