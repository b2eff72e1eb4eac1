"""The names of the local zone are kept in sets, whose order changes no result but is not known."""

from __future__ import annotations

import _strptime  # type: ignore[import-not-found]
import time


def _list_zone_names(self: _strptime.LocaleTime) -> None:
    time.tzset()
    self.tzname, self.daylight = time.tzname, time.daylight
    self.timezone = ("gmt", "utc"), ()


_strptime.LocaleTime._LocaleTime__calc_timezone = _list_zone_names
_strptime._TimeRE_cache = _strptime.TimeRE()
