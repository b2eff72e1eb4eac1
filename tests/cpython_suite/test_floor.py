"""A cheap part of CPython 3.11's tests. Raise a count when more pass, and never lower one."""

from collections import Counter
from pathlib import Path

import pytest

from cpython_suite.runner import Runner

PYTHON = Path("/usr/bin/python3.11")
PASSED_AT_LEAST = {
    "bool": 28,
    "cmath": 31,
    "context": 18,
    "dict": 83,
    "enumerate": 76,
    "index": 47,
    "patma": 303,
    "slice": 11,
    "yield_from": 31,
}


@pytest.mark.parametrize(("module", "least"), PASSED_AT_LEAST.items())
def test_no_result_is_wrong_and_no_fewer_pass(cli, module, least):
    runner = Runner(Path(cli.binary), PYTHON)
    if not PYTHON.exists() or runner.test_package() is None:
        pytest.skip("needs Debian's libpython3.11-testsuite")
    results = runner.run(f"test.test_{module}")
    assert [result for result in results if result.outcome == "wrong"] == []
    assert Counter(result.outcome for result in results)["passed"] >= least
