"""Methods and fields of generators."""

from __future__ import annotations

from _native import code_of, delegate_of, frame_of, resume
from runtime.resuming import ENDED, describe, item_or_stop, send, shut, state_of, throw
from runtime.versions import CLOSE_GIVES_WHAT_IS_RETURNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


__all__ = ["send", "throw"]
__repr__ = describe


def __next__(self: Any, /) -> Any:
    return item_or_stop(self, resume(self, None, False, ENDED))


def close(self: Any, /) -> Any:
    returned = shut(self)
    return returned if CLOSE_GIVES_WHAT_IS_RETURNED else None


def gi_code(self: Any) -> Any:
    return code_of(self)


def gi_frame(self: Any) -> Any:
    return frame_of(self)


def gi_yieldfrom(self: Any) -> Any:
    return delegate_of(self)


def gi_state(self: Any) -> str:
    return state_of(self, "GEN")
