#: check deep => proved
"""A raised recursion limit holds."""

import sys

sys.setrecursionlimit(100_000)


def deep() -> int:
    def descend(n: int) -> int:
        return 0 if n <= 0 else descend(n - 1)

    return descend(2000)
