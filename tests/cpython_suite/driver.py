"""Runs one test. This file is run by everypath and by CPython alike, beside a generated harness."""

import sys
import unittest

sys.modules["_testcapi"] = sys.modules["_testinternalcapi"] = None  # as if they were not built

from test import support  # noqa: E402

support.use_resources = []  # no network, and nothing huge
support.verbose = 0
# Posing as another implementation leaves out what the tests themselves mark as CPython's own.
support.check_impl_detail = lambda **guards: bool(guards) and not any(guards.values())


def _described(error):
    kind, value, traceback = error
    places = []
    while traceback is not None:
        file = traceback.tb_frame.f_code.co_filename
        if not file.endswith("unittest/case.py"):
            places.append(f"{file.rpartition('/')[2]}:{traceback.tb_lineno}")
        traceback = traceback.tb_next
    return f"{kind.__name__}: {str(value)[:300]} [{' '.join(places[-4:])}]"


class _FirstFault(unittest.TestResult):
    """It formats no traceback, which would read source files."""

    fault = None

    def addError(self, test, error):
        self.fault = self.fault or _described(error)

    addFailure = addError

    def addSubTest(self, test, subtest, error):
        if error is not None:
            self.addError(subtest, error)

    def addExpectedFailure(self, test, error):
        pass


def run_test(module, case, method):
    """Gives "passed", "skipped" or "wrong", and why."""
    result = _FirstFault()
    unittest.TestSuite([getattr(sys.modules[module], case)(method)]).run(result)
    if result.fault:
        return "wrong", result.fault
    return ("skipped", str(result.skipped[0][1])) if result.skipped else ("passed", "")
