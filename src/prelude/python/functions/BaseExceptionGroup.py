"""`BaseExceptionGroup`."""

from runtime.exception_groups import BaseExceptionGroup

__all__ = ["BaseExceptionGroup"]
