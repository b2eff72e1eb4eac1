"""Runs one test. This file is run by everypath and by CPython alike, beside a generated harness."""

import contextlib
import sys
import unittest

sys.modules["_testcapi"] = sys.modules["_testinternalcapi"] = None  # as if they were not built

from test import support  # noqa: E402
from test.support import import_helper, os_helper  # noqa: E402

support.use_resources = []  # no network, and nothing huge
support.verbose = 0
os_helper._can_chmod = True  # else an import finds that out, by making a file
# Posing as another implementation leaves out what the tests themselves mark as CPython's own.
support.check_impl_detail = lambda **guards: bool(guards) and not any(guards.values())
# An import must not depend on the order of a set, and this one's does not matter.
_set_aside = import_helper._save_and_remove_modules
import_helper._save_and_remove_modules = lambda names: _set_aside(sorted(names))
import_helper.frozen_modules = contextlib.nullcontext  # both sides run the source anyway


def _described(error):
    kind, value, traceback = error
    places = []
    while traceback is not None:
        file = traceback.tb_frame.f_code.co_filename
        if not file.endswith("unittest/case.py"):
            places.append(f"{file.rpartition('/')[2]}:{traceback.tb_lineno}")
        traceback = traceback.tb_next
    return f"{kind.__name__}: {ascii(str(value)[:300])[1:-1]} [{' '.join(places[-4:])}]"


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
