"""A proof assumes termination exactly where no ranking function is found."""

import pytest

ENDS = {
    "countdown": "def f(n: int):\n while n > 0: n -= 2",
    "over a list": "def f(xs: list[int]):\n for x in xs: pass",
    "over a dict": "def f(d: dict[str, int]):\n for k in d: pass",
    "popping": "def f(xs: list[str]):\n while xs: xs.pop()",
    "digits": "def f(n: int):\n while n > 0: n //= 10",
    "euclid": "def f(a: int, b: int):\n while b: a, b = b, a % b",
    "from both sides": "def f(a: int, b: int):\n while a < b:\n  if a % 3: a += 1\n  else: b -= 1",
    "lexicographic": (
        "def f(a: int, b: int):\n while a > 0:\n  if b > 0: b -= 1\n  else: a, b = a - 1, 2 * a"
    ),
    "recursion": "def f(n: int) -> int:\n return 0 if n <= 0 else f(n - 1)",
}

# None of these comes back to a state, so they are proved, but only if they end.
MAY_NOT_END = {
    "steps over": "def f(n: int):\n while n != 0: n -= 2",
    "chases": "def f(a: int, b: int):\n while a < b: a, b = a + 1, b + 1",
    "a growing list": "def f(xs: list[int]):\n for x in xs: xs.append(x)",
    "one gains what the other loses": (
        "def f(a: int, b: int, c: int):\n while a > 0 and b > 0:\n  c += 1\n"
        "  if c % 2: a, b = a - 1, b + 1\n  else: a, b = a + 1, b - 1"
    ),
    "an inner loop undoes it": (
        "def f(n: int, s: str):\n c = 0\n while n > 0:\n  n, c = n - 1, c + 1\n  for _ in s: n += 1"
    ),
    "recursion past its base": (
        "def f(n: int) -> int:\n return 0 if n <= 200 or n == 999 else f(n + 1)"
    ),
    "a callback": (
        "from typing import Callable\ndef f(more: Callable[[], bool]):\n while more(): pass"
    ),
}


def assumes_termination(cli, source):
    cli.write("loop.py", source + "\n")
    (result,) = cli.json("check", "loop.py::f", "--timeout", "4")["results"]
    assert result["verdict"] == "proved"
    return "it terminates" in result["assumptions"]


@pytest.mark.parametrize("name", ENDS)
def test_a_ranking_function_is_found(cli, name):
    assert not assumes_termination(cli, ENDS[name])


@pytest.mark.parametrize("name", MAY_NOT_END)
def test_the_assumption_stays(cli, name):
    assert assumes_termination(cli, MAY_NOT_END[name])


def test_a_loop_that_waits_is_no_bug(cli):
    cli.write("loop.py", "import time\ndef f():\n while True: time.sleep(1)\n")
    (result,) = cli.json("check", "loop.py::f", "--timeout", "0.3")["results"]
    assert result["verdict"] in ("proved", "unknown")
