"""Warnings evaluate their arguments and do nothing."""

from __future__ import annotations

from _native import unsupported
from runtime.sequences import to_index


def _is_category(category: object) -> bool:
    return isinstance(category, type) and issubclass(category, Warning)


def warn(
    message: object, category: object = None, stacklevel: int = 1, source: object = None
) -> None:
    to_index(stacklevel)
    if not (category is None or _is_category(category) or isinstance(message, Warning)):
        raise TypeError(f"category must be a Warning subclass, not '{type(category).__name__}'")


def simplefilter(
    action: str, category: object = Warning, lineno: int = 0, append: bool = False
) -> None:
    if action not in ("ignore", "always", "default", "module", "once"):
        unsupported("turning warnings into errors is not modelled")
    if not isinstance(lineno, int) or lineno < 0:
        raise AssertionError("lineno must be an int >= 0")


def filterwarnings(
    action: str,
    message: str = "",
    category: object = Warning,
    module: str = "",
    lineno: int = 0,
    append: bool = False,
) -> None:
    simplefilter(action, category, lineno)
    if not (isinstance(message, str) and isinstance(module, str)):
        raise AssertionError("message and module must be strings")
    if not _is_category(category):
        raise AssertionError("category must be a Warning subclass")
    plain = (message + " " + module).replace(".*", ".")
    if any(sign in plain for sign in "*+?()[{\\"):
        unsupported("a filter of warnings with such a pattern is not modelled")


class catch_warnings:
    def __init__(self, **options: object) -> None:
        if options:
            unsupported("the options of catch_warnings are not modelled")

    def __enter__(self) -> None:
        pass

    def __exit__(self, *details: object) -> None:
        pass
