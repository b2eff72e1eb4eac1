"""What `diff` counts as a difference, and what it can prove."""

import pytest

TOTAL = """
def f(items: list[int]):
    total = 0
    for item in items:
        total += item
    return total
"""
POINT = """
import enum
from dataclasses import dataclass

class Side(enum.Enum):
    LEFT = 1
    RIGHT = 2

@dataclass
class Point:
    x: int
    side: Side

def f(p: Point):
    return Point({}, p.side) if p.side is Side.LEFT else p
"""
COUNTER = """
calls = []

def f(n: int):
    calls.append(n)
    return len(calls)
"""
NOTED = "def f():\n error = ValueError()\n error.code = {}\n return error"
TALLY = "from collections import defaultdict\ndef f(): return defaultdict({})"
BY_INDEX = """
def f(xs: list[int]):
    at, result = 0, 0
    while at < len(xs):
        result = xs[at] + result{}
        at += 1
    return result
"""
FACTORIAL = """
def f(n: int):
    product = 1
    for factor in range(1, n + 1):
        product *= factor
    return product
"""
FACTORIAL_BY_WHILE = """
def f(n: int):
    product, factor = 1, 1
    while factor <= n{}:
        product, factor = product * factor, factor + 1
    return product
"""
POSITIVES = """
def f(items: list[int]):
    kept = []
    for item in items:
        if {}:
            kept.append(item)
    return kept
"""


def compare(cli, old, new, timeout=60):
    cli.write("old.py", old)
    cli.write("new.py", new)
    return cli.json("diff", "old.py::f", "new.py::f", "--timeout", str(timeout))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def f(n: int): return n > 0", "def f(n: int): return int(n > 0)"),
        ("def f(n: int): return [n]", "def f(n: int): return (n,)"),
        ("def f(x: float): return x", "def f(x: float): return x + 0.0"),
        ("def f(n: int): return 1 // n", "def f(n: int): return 1 // n if n else [][0]"),
        ("def f(n: int): raise ValueError", "def f(n: int): return ValueError()"),
        ("def f(xs: list[int]): return len(xs)", "def f(xs): xs.reverse(); return len(xs)"),
        ("def f(g: list[list[int]]): g[0].clear()", "def f(g: list[list[int]]): g[0]"),
        ("def f(n: int): yield n", "def f(n: int): yield n + (n == 77)"),
        ("def f(n: int): return {1: n, 2: n}", "def f(n: int): return {2: n, 1: n}"),
        (NOTED.format(1), NOTED.format(2)),
        (TALLY.format("int"), TALLY.format("list")),
        ("def f(): return {1}", "def f(): return {True}"),
        (POINT.format("p.x"), POINT.format("abs(p.x)")),
        (TOTAL, BY_INDEX.format(" + (at == 2)")),
    ],
)
def test_differences(cli, old, new):
    assert compare(cli, old, new)["verdict"] == "different"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def f(n: int): raise ValueError('a')", "def f(n: int): raise ValueError('b')"),
        ("def f(x: float): return x", "def f(x: float): return +x"),
        ("def f(xs: list[int]): xs.append(1)", "def f(ys: list[int]): ys += [1]"),
        ("def f(d: dict[int, int]): return d.get(1)", "def f(d): return d[1] if 1 in d else None"),
        ("def f(n: int):\n 'pre: n >= 0'\n return n", "def f(n: int): return abs(n)"),
        (POINT.format("2 * p.x"), POINT.format("p.x + p.x")),
        (COUNTER, COUNTER),
        (TALLY.format("int"), TALLY.format("int")),
        ("def f(s: set[int]): return s",) * 2,
        (TOTAL, BY_INDEX.format("")),
        (FACTORIAL, FACTORIAL_BY_WHILE.format("")),
        (POSITIVES.format("item > 0"), POSITIVES.format("not item < 1")),
    ],
)
def test_equivalents(cli, old, new):
    assert compare(cli, old, new)["verdict"] == "equivalent"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TOTAL, BY_INDEX.format(" + (at == 10**9)")),
        (FACTORIAL, FACTORIAL_BY_WHILE.format(" and factor != 10**9")),
        (POSITIVES.format("item > 0"), POSITIVES.format("item > 0 and len(kept) < 10**9")),
        ("def f(n: int): return n", "def f(n: int):\n while n == 5: pass\n return n"),
        ("import random\ndef f(): return random.randint(0, 1)",) * 2,
    ],
)
def test_what_no_run_can_show_stays_unknown(cli, old, new):
    assert compare(cli, old, new, timeout=2)["verdict"] == "unknown"


@pytest.mark.parametrize(
    ("old", "new", "assumption"),
    [
        (
            "import deal\n@deal.pre(lambda n: n > 0)\ndef f(n: int): return n",
            "def f(n: int): return abs(n)",
            "the inputs meet both preconditions",
        ),
    ],
)
def test_an_equivalence_lists_what_it_rests_on(cli, old, new, assumption):
    report = compare(cli, old, new)
    assert report["verdict"] == "equivalent"
    assert assumption in report["assumptions"]


@pytest.mark.parametrize(("result", "verdict"), [("xs + []", "different"), ("[*xs]", "equivalent")])
def test_a_sequence_need_not_be_a_list(cli, result, verdict):
    new = "from typing import Sequence\ndef f(xs: Sequence[int]): return list(xs)"
    assert compare(cli, f"def f(xs): return {result}", new)["verdict"] == verdict


def test_a_function_does_not_see_what_the_other_did_to_their_module(cli):
    cli.write("both.py", COUNTER + "\ndef g(n: int):\n    return len(calls) + 1\n")
    assert cli.json("diff", "both.py::f", "both.py::g")["verdict"] == "equivalent"


@pytest.mark.parametrize("other", ["a: int, b: int", "a: str", "*, a: int"])
def test_signatures_must_match(cli, other):
    cli.write("pair.py", f"def f(a: int): pass\ndef g({other}): pass\n")
    done = cli.run("diff", "pair.py::f", "pair.py::g")
    assert done.returncode == 2
    assert "signatures do not match" in done.stderr


DOUBLING = """
class A:
    def __init__(self, x: int): self.x = {0}
    @classmethod
    def make(cls, x: int): return {0}
    def plain(self, x: int): return {0}
"""


@pytest.mark.parametrize("method", ["__init__", "make", "plain"])
@pytest.mark.parametrize("files", [("old.py", "new.py"), ("new.py", "old.py")])
def test_a_subclass_in_one_revision_is_left_out(cli, method, files):
    cli.write("old.py", DOUBLING.format("x + x"))
    cli.write("new.py", DOUBLING.format("2 * x") + "class B(A): pass\n")
    report = cli.json("diff", *(f"{file}::A.{method}" for file in files))
    assert report["verdict"] == "equivalent"
    assert "it is not called on B, which has only one of the two methods" in report["assumptions"]
