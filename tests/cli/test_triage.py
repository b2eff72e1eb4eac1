"""Private functions, confidence, and one finding for each place."""

import json

import pytest

HELPER = "def _share(n: int):\n    return 10 // n\n"
SAFE = "def safe(n: int):\n    return _share(abs(n) + 1)\n"


def verdicts(cli, *words):
    return {each["function"]: each["verdict"] for each in cli.json("check", *words)["results"]}


@pytest.mark.parametrize(
    ("rest", "verdict"),
    [
        ("", "bug"),
        (SAFE, "proved"),
        ("def _via(n: int): return _share(n)\ndef f(): return _via(1)", "proved"),
        ("def _via(n: int): return _share(n)\ndef f(): return _via(0)", "unknown"),
        (SAFE + "def leak(): return _share", "unknown"),
        (SAFE + "def later(): return lambda n: _share(n)", "unknown"),
        (SAFE + "TABLE = [_share]", "unknown"),
        (SAFE + "def find(): return '_sh'", "unknown"),
        ("TABLE = [_share]", "bug"),
        ("if __name__ == '__main__': _share(1)", "bug"),
    ],
)
def test_a_private_function_is_proved_only_if_every_call_is(cli, rest, verdict):
    cli.write("a.py", HELPER + rest)
    assert verdicts(cli, "a.py")["_share"] == verdict


def test_a_caller_in_another_module_counts(cli):
    cli.write("p/__init__.py", "")
    cli.write("p/a.py", HELPER + SAFE)
    cli.write("p/q/__init__.py", "")
    cli.write("p/q/b.py", "from p.a import _share\ndef other(): return _share(2)\n")
    assert verdicts(cli, "p/a.py")["_share"] == "unknown"
    assert verdicts(cli, "p")["_share"] == "proved"


@pytest.mark.parametrize("words", [["a.py::_share"], ["a.py", "--private=inputs"]])
def test_a_private_function_can_be_checked_on_all_inputs(cli, words):
    cli.write("a.py", HELPER + SAFE)
    assert verdicts(cli, *words)["_share"] == "bug"


def test_one_place_is_one_finding(cli):
    cli.write("a.py", "def f(n: int): return 1 // n\ndef longer(n: int): return f(n)\n")
    text = cli.run("check", "a.py").stdout
    assert text.count("bug in") == 1
    assert "also reached from longer" in text
    assert (
        len(json.loads(cli.run("check", "a.py", "--format=sarif").stdout)["runs"][0]["results"])
        == 1
    )


def test_findings_of_low_confidence_come_last_or_not_at_all(cli):
    cli.write("a.py", "def odd(x: float): return int(x)\ndef plain(n: int): return 1 // n\n")
    text = cli.run("check", "a.py").stdout
    assert text.index("bug in plain") < text.index("bug in odd") < text.index("low confidence")
    assert verdicts(cli, "a.py", "--confidence=high") == {"odd": "unknown", "plain": "bug"}
    assert cli.run("check", "a.py::odd", "--confidence=high").returncode == 0


def test_the_name_of_no_encoding_gives_low_confidence(cli):
    cli.write("a.py", "def f(encoding: str):\n    return 'a'.encode(encoding)\n")
    [result] = cli.json("check", "a.py::f", "--timeout=2")["results"]
    [finding] = [each for each in result["findings"] if each["exception"] == "LookupError"]
    assert finding["confidence"] == "low"
