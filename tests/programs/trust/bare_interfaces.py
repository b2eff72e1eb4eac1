#: check copied => bug AttributeError
#: check joined => bug AttributeError
#: check looked_up => proved
#: check named => unknown
#: check coloured => bug KeyError
#: check third_folder => unknown
"""An input has the operations that its type promises, and perhaps no others."""

import os
import sys
from collections.abc import Callable, Mapping, Set


def copied(prices: Mapping[str, int]):
    return prices.copy()


def joined(numbers: Set[int]):
    return numbers.union([1])


def looked_up(prices: Mapping[str, int]):
    return prices.get("a", 0)


def named(callback: Callable[[], int]):
    return callback.__name__


def coloured():
    return {False: "plain"}[sys.stdout.isatty()]


def third_folder():
    return os.getcwd().split("/")[2]
