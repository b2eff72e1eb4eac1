#: check until_it_fails --timeout 1 => proved|unknown
"""A loop's variable holds a list on one path, and a dict in the same place on another."""

from contextlib import suppress


def until_it_fails(function, first=None):
    with suppress(IndexError):
        if first is not None:
            yield first()
        while True:
            yield function()
