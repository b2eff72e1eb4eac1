#: check as_a_key => unsupported
#: check as_a_function => unsupported
"""A skipped statement may or may not have bound a special method."""

import pyexpat


class Key:
    if not pyexpat.EXPAT_VERSION:
        __eq__ = None


class Action:
    if not pyexpat.EXPAT_VERSION:
        __call__ = None


def as_a_key(n: int):
    return {Key(): n}


def as_a_function():
    assert callable(Action())
