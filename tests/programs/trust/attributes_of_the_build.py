#: check architecture => unsupported
#: check misspelt => bug AttributeError
"""What only some builds of CPython have is unknown, and not missing."""

import sys


def architecture() -> str:
    return sys.implementation._multiarch.replace("-", "_")


def misspelt() -> str:
    return sys.implementation.cachetag
