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


def missing_functions(module: str, names: str) -> dict[str, object]:
    """For each name a function that ends the path, so that a program can still refer to it."""
    return {name: _missing_function(f"{module}.{name}()") for name in names.split()}


def _missing_function(what: str) -> object:
    def refuse(*arguments: object, **keywords: object) -> None:
        unsupported(f"{what} is not modelled")

    return refuse
