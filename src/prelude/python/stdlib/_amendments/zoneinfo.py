"""Where the pure `ZoneInfo` differs from the one in C."""

from __future__ import annotations

import zoneinfo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ZoneInfo: Any = zoneinfo.ZoneInfo
_describe = _ZoneInfo.__repr__
_ZoneInfo.__repr__ = lambda self: "zoneinfo." * (type(self) is _ZoneInfo) + _describe(self)
