"""A private function is proved within its callers only if it has run by the time they return."""

import json

import pytest

HELPERS = """\
def _share(n: int):
    return 1 // n

def _shares(n: int):
    yield 1 // n

def caller(n: int):
    return {}
"""


@pytest.mark.parametrize(
    ("result", "helper", "verdict"),
    [
        ("[_shares(n)]", "_shares", "unknown"),
        ("[(_share(each) for each in (n,))]", "_share", "unknown"),
        ("dict(all=_shares(n))", "_shares", "unknown"),
        ("enumerate(_shares(n))", "_shares", "unknown"),
        ("list(_shares(n or 1))", "_shares", "proved"),
        ("sum(_share(each or 1) for each in (n,))", "_share", "proved"),
    ],
)
def test_a_generator_may_outlive_the_call(cli, result, helper, verdict):
    cli.write("shares.py", HELPERS.format(result))
    results = json.loads(cli.run("check", "shares.py", "--format", "json").stdout)["results"]
    assert {each["function"]: each["verdict"] for each in results}[helper] == verdict
