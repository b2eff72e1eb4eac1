"""Which findings a maintainer would very likely mend, and how plainly they are shown."""

import pytest

OWN_ERROR = "class Bad(Exception): pass\n"


def only_finding(cli, source, name="f", path="a.py"):
    cli.write(path, source)
    [result] = cli.json("check", f"{path}::{name}", "--timeout=1")["results"]
    return result["findings"][0]


@pytest.mark.parametrize(
    ("source", "doubt"),
    [
        ("def f(n: int): return 1 // n", None),
        ("def f(xs: list[int]): return xs[0]", None),
        ("def f(xs: list[int]): return max(xs)", None),
        ("def f(n: int, _raw: bool = False): return 1 // n if _raw else 0", "private parameter"),
        ("def f(unit: str = 'cm'): return unit[0]", "empty or negative"),
        ("def f(n: int): return chr(n % 5 - 1)", "intended answer"),
        ("def f(n: int) -> bool: return chr(n % 5 - 1) > 'a'", None),
        (f"{OWN_ERROR}def f(n: int):\n    if n > 9: raise Bad\n    return chr(n % 5 - 1)", None),
        ("def f(text: str): return int(text)", "intended answer"),
        ("def f(n: int): return int(str(n)[0])", None),
        ("def f(key: int): return {1: 2}[key]", "not there"),
        ("def f(key: int): return {1: 2}[key + 5]", None),
        ("def f(at: int): return 'ab'[at]", "not there"),
        ("def f(n: int):\n    m = 1\n    assert n > 0\n    return m", "precondition"),
        ("def f(n: int):\n    m = n - 1\n    assert m > 0\n    return m", None),
        ("def g(a): pass\ndef f(*rest: int): return g(*rest)", "passes on"),
        ("__all__ = ['g']\ndef g(): pass\ndef f(n: int): return 1 // n", "does not export"),
    ],
)
def test_what_speaks_against_mending(cli, source, doubt):
    finding = only_finding(cli, source + "\n")
    assert finding["confidence"] == ("low" if doubt else "high")
    assert (doubt or "") in (finding["doubt"] or "")


@pytest.mark.parametrize(("stored", "confidence"), [("size", "low"), ("seize", "high")])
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
