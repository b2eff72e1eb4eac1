"""Conditions and values read as a person would write them."""

from collections import deque

import pytest

CASES = [
    ("a: int, b: int", "a < b", "a < b"),
    ("x: int", "x > 0 and x != 1 and x < 4 and x != 2", "x == 3"),
    ("a: int, b: int", "a < b + 9 and a < 0 and b > 0", "a < 0 and b > 0"),
    ("t: list[int], i: int", "0 <= i and i < len(t)", "0 <= i < len(t)"),
    ("t: list[int], x: int", "t and t[0] != x and len(t) > 1", "len(t) > 1 and t[0] != x"),
    ("w: str", "w and w[0].isdigit()", "len(w) > 0 and w[0].isdigit()"),
    ("x: int | None", "x is None", "x is None"),
    ("a: int, b: int", "b and a // b == 3", "b != 0 and a // b == 3"),
    ("t: list[int]", "all(x > 0 for x in t)", "all(t[k] > 0 for k in range(len(t)))"),
]


@pytest.mark.parametrize(("parameters", "test", "expected"), CASES)
def test_condition(cli, parameters, test, expected):
    cli.write("f.py", f"def f({parameters}):\n    if {test}:\n        return 1\n")
    leaves = cli.json("explore", "f.py::f")["leaves"]
    assert [leaf["condition"] for leaf in leaves if leaf["value"] == "1"] == [expected]


@pytest.mark.parametrize(
    "value", ["t[a:b] + t[:1]", "t[::-1]", "t[a]", "t[-1]", "abs(a)", "max(a, b)", "5 - a", "a > 0"]
)
def test_value_reads_as_it_was_written(cli, value):
    cli.write("f.py", f"def f(t: tuple[int, ...], a: int, b: int):\n    return {value}\n")
    leaves = cli.json("explore", "f.py::f")["leaves"]
    assert [leaf["value"] for leaf in leaves if leaf["outcome"] == "return"] == [value]


def test_an_input_of_more_digits_than_cpython_reads_is_hexadecimal(cli):
    cli.write("f.py", "def f(x: int):\n    assert x != 10**5000\n")
    (finding,) = cli.json("check", "f.py")["results"][0]["findings"]
    assert finding["inputs"] == {"x": hex(10**5000)}


def test_an_input_may_have_the_name_of_a_builtin(cli):
    text = "from collections import deque\ndef f(list: int, d: deque[int]): return 1 // len(d)\n"
    cli.write("f.py", text)
    leaves = cli.json("explore", "f.py::f")["leaves"]
    inputs = {"list": 0, "d": deque([1])}
    assert [leaf["outcome"] for leaf in leaves if eval(leaf["condition"], inputs)] == ["return"]


def test_an_annotation_is_written_as_in_the_source(cli):
    cli.write("kinds.py", "from typing import Any, List\ndef kind(): return List[Any]")
    assert cli.json("run", "kinds.py::kind")["value"] == "List[Any]"
