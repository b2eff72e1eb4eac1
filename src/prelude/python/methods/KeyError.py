"""Methods of `KeyError`."""

from __future__ import annotations


def __str__(self: KeyError, /) -> str:
    return repr(self.args[0]) if len(self.args) == 1 else BaseException.__str__(self)
