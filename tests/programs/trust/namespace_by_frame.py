#: check lowered_through_a_frame => bug ZeroDivisionError
"""A frame leads to the globals as `globals()` does."""

import sys

size = 1
sys._getframe().f_globals["size"] = 0


def lowered_through_a_frame():
    return 1 // size
