#: check decorated => bug postcondition
#: check before_a_stub => bug ZeroDivisionError
#: check rebound => unsupported
"""The verdict is about the definition that the import has bound, with that one's contract."""

import functools

FAST = True

if FAST:

    @functools.cache
    def decorated(x: int):
        """
        post: _ > 0
        """
        return x

    def before_a_stub(x: int):
        return 1 // x

else:

    def decorated(x: int):
        """
        pre: x > 0
        """
        return x

    def before_a_stub(x: int): ...


def positive(x: int):
    """
    pre: x > 0
    """
    return x


def rebound(x: int):
    return x


rebound = positive
