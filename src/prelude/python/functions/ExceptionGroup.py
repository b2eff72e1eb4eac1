"""`ExceptionGroup`."""

from runtime.exception_groups import ExceptionGroup

__all__ = ["ExceptionGroup"]
