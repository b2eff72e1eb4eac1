#: check refuses_functions => unknown
#: check needs_a_function => bug AssertionError
#: check tells_from_text => proved
"""A callback may be a function, a class or any other callable, and only one kind is tried."""

import inspect
from collections.abc import Callable
from types import FunctionType


def refuses_functions(action: Callable[[], int]):
    assert not isinstance(action, FunctionType)


def needs_a_function(action: Callable[[], int]):
    assert inspect.isroutine(action)


def tells_from_text(action: Callable[[], int]):
    assert not isinstance(action, str)
