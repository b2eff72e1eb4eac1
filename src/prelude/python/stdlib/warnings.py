"""Warnings evaluate their arguments and do nothing."""

from __future__ import annotations

from _native import unsupported


def warn(
    message: object, category: object = None, stacklevel: int = 1, source: object = None
) -> None:
    is_warning = isinstance(category, type) and issubclass(category, Warning)
    if not (category is None or is_warning or isinstance(message, Warning)):
        raise TypeError(f"category must be a Warning subclass, not '{type(category).__name__}'")


def filterwarnings(action: str, *criteria: object, **keywords: object) -> None:
    if action not in ("ignore", "always", "default", "module", "once"):
        unsupported("turning warnings into errors is not modelled")


simplefilter = filterwarnings


class catch_warnings:
    def __init__(self, **options: object) -> None:
        if options:
            unsupported("the options of catch_warnings are not modelled")

    def __enter__(self) -> None:
        pass

    def __exit__(self, *details: object) -> None:
        pass
