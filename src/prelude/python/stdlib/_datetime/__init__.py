"""Dates and times as a few ints, so that their arithmetic is linear and seldom forks.

A slot's name has an underscore at each end, since subclasses take the likes of `_days` for
their own.
"""

from .dates import MAXYEAR, MINYEAR, date
from .datetimes import datetime
from .durations import timedelta
from .times import time
from .zones import UTC, timezone, tzinfo

__all__ = [
    "MAXYEAR",
    "MINYEAR",
    "UTC",
    "date",
    "datetime",
    "time",
    "timedelta",
    "timezone",
    "tzinfo",
]
