"""Prints the tests of a module as JSON. The interpreter under test runs this, beside `driver`."""

import importlib
import inspect
import json
import re
import sys
import unittest

import driver  # noqa: F401 (it sets up `test.support`)

# A test that names one of these probes CPython's internals, starts another interpreter, or reads
# a file of the host.
INTERNALS = re.compile(
    r"\b(_testcapi|_testinternalcapi|_testlimitedcapi|_testbuffer|ctypes|tracemalloc|dis\.\w+"
    r"|getrefcount|gettotalrefcount|getsizeof|__sizeof__|check_sizeof|getallocatedblocks"
    r"|is_tracked|get_referrers|get_referents|get_objects|check_free_after_iterating"
    r"|assert_python_\w+|spawn_python|run_in_subinterp|sys\.executable|findfile)\b"
)

# These probe the implementation without naming any of the above.
PROBES = {
    # That the C code's linked list goes astray, once the dict under it is changed.
    *(
        f"CPythonOrderedDict{kind}Tests.test_{name}"
        for kind in ("", "Subclass")
        for name in ("dict_delitem", "dict_pop", "dict_popitem", "issue24347")
    ),
    *(f"TestChdir.test_{name}" for name in ("exception", "reentrant", "simple")),  # host folders
    "LoggerTest.test_caching",  # the content of a private cache
    "TestModules.test_c_functions",  # which functions are written in C
}


def source_of(function):
    try:
        return inspect.getsource(function)
    except (OSError, TypeError):
        return ""


def is_left_out(case, method):
    test = getattr(case, method)
    if getattr(case, "__unittest_skip__", False) or getattr(test, "__unittest_skip__", False):
        return True
    return f"{case.__name__}.{method}" in PROBES or names_an_internal(case, test, set())


def names_an_internal(case, function, seen):
    """In its own source, or in that of a method that it calls."""
    source = source_of(function)
    called = set(re.findall(r"\bself\.(\w+)\(", source)) - seen - set(dir(unittest.TestCase))
    seen |= called
    return bool(INTERNALS.search(source)) or any(
        names_an_internal(case, getattr(case, name, None), seen) for name in called
    )


def tests_in(name):
    try:
        module = importlib.import_module(name)
    except unittest.SkipTest:
        return
    for attribute, case in list(vars(module).items()):
        if isinstance(case, type) and issubclass(case, unittest.TestCase):
            for method in unittest.defaultTestLoader.getTestCaseNames(case):
                yield attribute, method, is_left_out(case, method)


if __name__ == "__main__":
    print("\n" + json.dumps(list(tests_in(sys.argv[1]))))
