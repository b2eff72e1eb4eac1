"""Functions of CPython that a model names, but does not carry out."""

from _native import unsupported


def missing_functions(module: str, names: str) -> dict[str, object]:
    """For each name a function that ends the path, so that a program can still refer to it."""
    return {name: _missing_function(f"{module}.{name}()") for name in names.split()}


def _missing_function(what: str) -> object:
    def refuse(*arguments: object, **keywords: object) -> None:
        unsupported(f"{what} is not modelled")

    return refuse
