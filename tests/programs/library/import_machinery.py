#: check package => proved
#: check suffixes => proved
#: check applied => proved
#: check has_main => proved
"""What modules ask about their own import, and `partial` on an object with a `func`."""

import functools
import inspect
import sys

PARENT = __spec__.parent if __spec__ else ""


class Job:
    func = args = keywords = None

    def __call__(self, n):
        return n + 1


def package():
    assert PARENT == (__package__ or "")


def suffixes():
    assert inspect.getmodulename("shop/cart.py") == "cart"


def applied():
    assert functools.partial(Job(), 1)() == 2


def has_main():
    return sys.modules["__main__"]
