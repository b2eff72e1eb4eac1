#: check fixed => unsupported
#: check cached => unsupported
#: check scaled => proved
"""A wrapper from a library must not hide the precondition of the function that it calls."""

import functools


@functools.cache
def scaled(factor: int, n: int = 1) -> int:
    """
    pre: factor > 0
    """
    return factor * n


def fixed(n: int) -> int:
    return n


def cached(n: int) -> int:
    return n


fixed = functools.partial(scaled, 0)
cached = functools.cache(scaled)
