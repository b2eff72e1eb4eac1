"""`# everypath: ignore`."""

import pytest


def check(cli, text):
    cli.write("a.py", text)
    return cli.json("check", "a.py::f")["results"][0]


@pytest.mark.parametrize("listed", ["", "[ZeroDivisionError]", "[KeyError, ArithmeticError]"])
def test_an_ignored_failure_becomes_an_assumption(cli, listed):
    result = check(cli, f"def f(n: int):\n    return 1 // n  # everypath: ignore{listed}\n")
    assert result["verdict"] == "proved"
    assert "no ZeroDivisionError at line 2, where it is ignored" in result["assumptions"]


def test_other_classes_and_lines_still_count(cli):
    result = check(
        cli,
        """
        def f(xs: list[int], n: int):
            a = xs[0] // n  # everypath: ignore[ZeroDivisionError]
            return 1 // a
        """,
    )
    found = [(finding["line"], finding["exception"]) for finding in result["findings"]]
    assert found == [(2, "IndexError"), (3, "ZeroDivisionError")]


def test_on_the_def_line_it_covers_the_contract(cli):
    result = check(
        cli,
        """
        def f(n: int):  # everypath: ignore[postcondition]
            '''post: _ > 0'''
            return n
        """,
    )
    assert result["verdict"] == "proved"
    assert "no broken postcondition at line 2, where it is ignored" in result["assumptions"]


def test_a_proof_by_an_invariant_lists_it_too(cli):
    result = check(
        cli,
        """
        def f(n: int):
            i = 0
            while i < n:  # invariant: i >= 0
                i += 1
            return 1 // (i - 5000)  # everypath: ignore[ZeroDivisionError]
        """,
    )
    assert result["verdict"] == "proved"
    assert "no ZeroDivisionError at line 5, where it is ignored" in result["assumptions"]


def test_a_string_is_no_comment(cli):
    assert check(cli, "def f(n: int): return 1 // n, '# everypath: ignore'")["verdict"] == "bug"
