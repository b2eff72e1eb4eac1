"""What the exceptions with named parts share."""

from __future__ import annotations

from _native import set_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def initialize(
    self: Any, kind: str, allowed: Any, arguments: Any, keywords: dict[str, Any]
) -> None:
    for name in keywords:
        if name not in allowed:
            raise TypeError(f"'{name}' is an invalid keyword argument for {kind}()")
    self.args = arguments
    for name in allowed:
        set_own(self, name, keywords.get(name))


def unset(self: BaseException, /) -> None:
    """Reads a field that nothing has set."""
