"""Which findings a maintainer would very likely mend, and how plainly they are shown."""

import pytest

OWN_ERROR = "class Bad(Exception): pass\n"
RECORD = "from typing import NamedTuple\nclass Box(NamedTuple): width: int\n"
DATES = "from datetime import date\n"
STACK = """
class Stack:
    def __init__(self, size: int = 3): self.items = []; self.size = size; self.is_used = False
    def push(self, item: int): self.items.append(item); self.is_used = True
    def clear(self): self.items = []
"""


def only_finding(cli, source, name="f", path="a.py"):
    cli.write(path, source)
    [result] = cli.json("check", f"{path}::{name}", "--timeout=2")["results"]
    return result["findings"][0]


@pytest.mark.parametrize(
    ("source", "merit"),
    [
        ("def f(n: int): return 1 // n", "by accident"),
        ("def f(xs: list[int]): return xs[0]", "by accident"),
        ("def f(xs: list[int]): return max(x for x in xs if x) if xs else 0", "by accident"),
        ("def f(n: int): return int(str(n)[0])", "by accident"),
        ("def f(key: int): return {1: 2}[key + 5]", "by accident"),
        ("def f(n: int):\n    m = n - 1\n    assert m > 0\n    return m", "by accident"),
        ("def f(n: int):\n    assert n * 2 != 14", "rule that the code states"),
        ("def f(n: int): return totl if n else 0", "wrong as it is written"),
        ("def g(a): pass\ndef f(n: int): return g(n, b=1)", "wrong as it is written"),
        ("def f(n: int) -> bool: return chr(-(n == 3)) > 'a'", "meant to answer"),
        (f"{OWN_ERROR}def f(n: int):\n    if n > 9: raise Bad\n    chr(-(n == 3))", "with Bad"),
        ("def f(n: int):\n    'Raises Bad if it is odd.'\n    chr(-(n == 3))", "documents"),
        ("def f(s: str): return int(s[1:]) if s[:1] == '#' else 0", "other malformed text"),
        ("import os\ndef f(): return int(os.environ.get('N', '1'))", "from outside"),
        ("def f(name: str, n: int): return name + n", "misuses a type"),
        ("def f(name: str): return name.lowercase()", "misuses a type"),
        ("def f(name: str): return f'{name:.2f}'", "misuses a type"),
        ("import json\ndef f(name: str): return json.dumps({name})", "misuses a type"),
        ("def f(s: set[int]):\n    for n in s: s.remove(n)", "by accident"),
        (f"{DATES}def f(d: date): return d.replace(month=d.month + 1, day=1)", "by accident"),
    ],
)
def test_what_speaks_for_mending(cli, source, merit):
    finding = only_finding(cli, source + "\n")
    assert (finding["confidence"], finding["doubt"]) == ("high", None)
    assert merit in finding["merit"]


@pytest.mark.parametrize(
    ("source", "doubt"),
    [
        ("def f(n: int, _raw: bool = False): return 1 // n if _raw else 0", "private parameter"),
        ("def f(unit: str = 'cm'): return unit[0]", "empty or negative"),
        ("def f(n: int, step: int = 1): return n // step", "option"),
        ("def f(n: int): return chr(-(n == 3))", "intended answer"),
        ("def f(text: str): return int(text)", "intended answer"),
        ("def f(n: int):\n    if n > 9: raise ValueError\n    chr(-(n == 3))", "intended answer"),
        ("def f(xs: list[int]): return max(xs)", "empty argument"),
        ("def f(key: int): return {1: 2}[key]", "not there"),
        ("def f(at: int): return 'ab'[at]", "not there"),
        ("def f(places: list[int]): return ['ab'[at] for at in places]", "not there"),
        ("def f(node: dict[str, int]): return node['size']", "container that lacks"),
        ("__all__ = ['f']\ndef f(n: int, guests: int): return n // (guests + 1)", "negative"),
        ("__all__ = ['f']\ndef f(xs: list[int]): return xs[-1]", "not there"),
        (f"{STACK}def f(s: Stack, n: int): return n // s.size", "set up"),
        (f"{RECORD}def f(box: Box): return 1 // box.width", "made from an empty value or a zero"),
        ("def f(point: tuple[int, ...]): return point[2]", "container that lacks"),
        ("__all__ = ['f']\ndef f(s: str):\n    s += s\n    return s[0]", "empty text"),
        (f"{OWN_ERROR}def f(s: str):\n    if not s: raise Bad\n    return int(s)", "intended"),
        ("def f(line: str): return line.split('=')[1]", "meant to work"),
        (f"{DATES}def f(d: date, n: int): return d.replace(1, n % 13, 1)", "intended answer"),
        ("def f(n: int):\n    m = 1\n    assert n > 0\n    return m", "precondition"),
        ("def g(a): pass\ndef f(*rest: int): return g(*rest)", "passes on"),
        ("__all__ = ['g']\ndef g(): pass\ndef f(n: int): return 1 // n", "does not export"),
        ("__all__ = ['f']\ndef f(total: int, parts: int): return total // parts", "zero"),
    ],
)
def test_what_speaks_against_mending(cli, source, doubt):
    finding = only_finding(cli, source + "\n")
    assert (finding["confidence"], finding["merit"]) == ("low", None)
    assert doubt in finding["doubt"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return self.items[-1]", "set up"),
        ("return 10 // self.size", "set up"),
        ("return self.items[-1] if self.is_used else 0", "its own methods"),
        ("return sum(self.items) / len(self.items)", "by accident"),
    ],
)
def test_an_object_counts_if_its_own_methods_lead_to_the_failure(cli, body, reason):
    finding = only_finding(cli, f"{STACK}    def f(self): {body}\n", "Stack.f")
    assert reason in (finding["doubt"] or finding["merit"])


@pytest.mark.parametrize(
    ("rest", "confidence"),
    [
        ("", "high"),
        ("def g(): return f([1])\n", "low"),
        ("def g(): return f([1])\n__all__ = ['f']\n", "high"),
    ],
)
def test_a_helper_counts_if_it_is_advertised(cli, rest, confidence):
    cli.write("p/__init__.py", "")
    source = (
        f"def f(xs: list[int]):\n    'Twice the first.'\n    x = xs[0]\n    return x + x\n{rest}"
    )
    assert only_finding(cli, source, path="p/tools.py")["confidence"] == confidence


def test_a_plain_input_is_shown_although_an_odd_one_is_shorter(cli):
    source = "def f(n: int, unit: str = 'cm'): return 1 // (n - 5) if unit != 'cm' else 0\n"
    finding = only_finding(cli, source)
    assert finding["confidence"] == "high"
    assert finding["inputs"]["unit"] != "''"


def test_a_large_report_counts_its_doubtful_findings(cli):
    doubtful = "".join(f"def low{n}(at: int): return 'ab'[at]\n" for n in range(31))
    cli.write("a.py", doubtful + "def good(n: int): return 1 // n\n")
    text = cli.run("check", "a.py").stdout
    assert text.count("bug in ") == 1
    assert text.index("high confidence: ") < text.index("31 findings of low confidence")
    assert cli.run("check", "a.py", "--quiet").stdout.count("bug in ") == 32


@pytest.mark.parametrize(
    ("stored", "confidence"), [("size", "low"), ("seize", "high"), ("count", "low")]
)
def test_an_attribute_that_nothing_sets_is_a_slip(cli, stored, confidence):
    source = (
        f"class A:\n    def f(self): return self.size\n    def _load(self): self.{stored} = 1\n"
    )
    assert only_finding(cli, source, "A.f")["confidence"] == confidence


@pytest.mark.parametrize(("exported", "confidence"), [("f", "high"), ("g", "low")])
def test_a_private_module_is_judged_by_what_its_package_exports(cli, exported, confidence):
    cli.write("p/__init__.py", f"from ._core import {exported}\n")
    source = "def f(n: int): return 1 // n\ndef g(): pass\n"
    assert only_finding(cli, source, path="p/_core.py")["confidence"] == confidence


def test_a_call_leaves_out_the_options_that_do_not_matter(cli):
    source = (
        "class Box:\n    def __init__(self, n: int, label: str = 'box'): self.n = n\n"
        "def f(box: Box, scale: int = 3, exact: bool = False):\n"
        "    return scale // box.n if exact else 0\n"
    )
    finding = only_finding(cli, source)
    assert finding["call"] == "f(box=Box(n=0), exact=True)"
    assert finding["inputs"] == {"box": "Box(n=0)", "scale": "3", "exact": "True"}
    assert finding["reproducer"].rstrip().endswith("f(box=Box(n=0), exact=True)")


def test_exiting_is_no_failure(cli):
    cli.write("a.py", "import sys\ndef f(n: int):\n    if n: sys.exit(2)\n")
    assert [each["verdict"] for each in cli.json("check", "a.py")["results"]] == ["proved"]
