"""Attributes that CPython gives to the classes it makes for a program, and the prelude does not."""

from _native import unsupported


class Gap:
    """Reading it ends the path."""

    def __init__(self, what: str) -> None:
        self._what = what

    def __get__(self, instance: object, owner: object = None) -> None:
        unsupported(f"{self._what} is not modelled")


GENERATED_DOC = Gap("the generated __doc__ of a class")
CALLERS_MODULE = Gap("the __module__ of a class made by a call")
