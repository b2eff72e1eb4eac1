#: run parsed => return {'count': 3, 'verbose': True, 'files': ['a', 'b']}
#: run mocked => return (7, [((1,), {'scale': 2})])
#: run tested => return (2, 1)
#: run described => return 'ZeroDivisionError: integer division or modulo by zero'
"""The real `argparse`, `unittest`, `unittest.mock` and `traceback`."""

import argparse
import math
import traceback
import unittest
from unittest import mock


def parsed() -> dict:
    parser = argparse.ArgumentParser(prog="tool")
    parser.add_argument("--count", type=int, default=1)
    parser.add_argument("-v", "--verbose", action="store_true")
    parser.add_argument("files", nargs="+")
    return dict(vars(parser.parse_args(["-v", "--cou=3", "a", "b"])))


def mocked() -> tuple:
    with mock.patch("math.floor", return_value=7) as floor:
        result = math.floor(1, scale=2)
    return result, [(call.args, call.kwargs) for call in floor.call_args_list]


def tested() -> tuple:
    class Case(unittest.TestCase):
        def test_passes(self):
            with self.assertRaises(KeyError):
                {}[0]

        def test_fails(self):
            self.assertEqual([1], [2])

    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromTestCase(Case).run(result)
    return result.testsRun, len(result.failures)


def described() -> str:
    try:
        return str(1 // 0)
    except ZeroDivisionError:
        return traceback.format_exc().splitlines()[-1]
