"""The precondition that a finding suggests."""

import pytest

SUMS = "t = 0\n    for x in xs:\n        t += x\n    return t // len(xs)"


def findings(cli, parameters, body):
    cli.write("a.py", f"def f({parameters}):\n    {body}\n")
    return cli.json("check", "a.py", "--timeout=60")["results"][0]["findings"]


@pytest.mark.parametrize(
    ("parameters", "body", "expected"),
    [
        ("n: int", "return 1 // n", "n != 0"),
        ("a: int, b: int", "return 1 // (a - b)", "a != b"),
        ("xs: list[int]", "return xs[0]", "len(xs) > 0"),
        ("xs: list[int]", SUMS, "len(xs) > 0"),
        ("n: int | None", "return n + 1", "n is not None"),
        ("d: dict[int, int], k: int", "return d[k]", "k in d"),
        ("xs: list[int], i: int", "return xs[i]", "-len(xs) <= i < len(xs)"),
    ],
)
def test_pasting_it_removes_the_failure(cli, parameters, body, expected):
    (finding,) = findings(cli, parameters, body)
    assert finding["suggested_precondition"] == expected
    assert findings(cli, parameters, f'"""pre: {expected}"""\n    {body}') == []


def test_each_failure_gets_its_own(cli):
    found = findings(cli, "a: int, b: int", "return 1 // a + 1 // b")
    assert [finding["suggested_precondition"] for finding in found] == ["a != 0", "b != 0"]


@pytest.mark.parametrize(
    "body",
    [
        "return 1 // (n - n)",
        '"""pre: n == 0"""\n    return 1 // n',
        "while n > 0:\n        n -= 1\n    return 1 // (n * 0)",
        '"""pre: n >= 0"""\n    return f(n - 1) if n else 1 // n',
    ],
)
def test_none_is_made_up(cli, body):
    found = findings(cli, "n: int", body)
    assert found
    assert not any(finding["suggested_precondition"] for finding in found)
