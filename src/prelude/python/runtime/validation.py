"""What deal and icontract share."""

from __future__ import annotations

from _native import is_running

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def holds(condition: Any, /, *arguments: Any, **keywords: Any) -> bool:
    """A clause that raises does not hold."""
    try:
        return bool(condition(*arguments, **keywords))
    except Exception:
        return False


def within(marker: object, action: Any, /, *arguments: Any, **keywords: Any) -> Any:
    """Calls `action`, during which `is_within(marker)`.

    The libraries set a flag for this. A frame changes no object, so a quantifier may call here.
    """
    return (action(*arguments, **keywords), marker)[0]  # the marker must stay live


def is_within(marker: object) -> bool:
    return is_running(within, marker)
