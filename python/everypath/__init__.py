"""Symbolic execution of Python: a failing input for each function, or a proof that there is none.

>>> import everypath
>>> everypath.check("def half(n: int): return 1 // n").results[0].verdict
'bug'
"""

from everypath._binary import Error, find_binary
from everypath._commands import check, diff, explore, functions, run, tests
from everypath._options import Options
from everypath._source import Source
from everypath._targets import Target
from everypath.results import CheckReport, Diff, Run, TestsReport, Tree

__all__ = [
    "CheckReport",
    "Diff",
    "Error",
    "Options",
    "Run",
    "Source",
    "Target",
    "TestsReport",
    "Tree",
    "check",
    "diff",
    "explore",
    "find_binary",
    "functions",
    "run",
    "tests",
]
