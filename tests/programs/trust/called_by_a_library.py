#: check lowered_by_a_decorator => unsupported
#: check lowered_by_a_renamed_decorator => unsupported
#: check lowered_by_an_enum => unsupported
#: check kept_by_known_decorators => proved
"""A library that seldom calls what it is given may still have a function that does."""

import atexit
import http
import os
import timeit
import tokenize
import unittest.mock
from functools import partial as bind

first = second = third = fourth = 1


@tokenize.detect_encoding
def lower_first():
    global first
    first = 0
    return b""


@bind(timeit.timeit, number=1)
def lower_second():
    global second
    second = 0


class Third(http.StrEnum):
    ONE = os.sep

    def __init__(self, value):
        global third
        third = 0


@atexit.register
@unittest.mock.patch.dict({})
def lower_fourth():
    global fourth
    fourth = 0


def lowered_by_a_decorator():
    return 1 // first


def lowered_by_a_renamed_decorator():
    return 1 // second


def lowered_by_an_enum():
    return 1 // third


def kept_by_known_decorators():
    return 1 // fourth
