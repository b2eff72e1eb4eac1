"""The field of `int | None` that Python computes. Its methods are those of `GenericAlias`."""

from methods.GenericAlias import __parameters__  # noqa: F401
