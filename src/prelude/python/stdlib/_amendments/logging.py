"""A call that logs only to a stream that the program cannot read makes no record."""

from __future__ import annotations

import logging
import sys

from _native import (
    define,
    is_constant_number,
    open_float,
    open_text,
    output_is_kept,
    own_attributes,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_Logger: Any = logging.Logger
_make_record_and_handle = _Logger._log
_STEPS = (_Logger.makeRecord, _Logger.handle, _Logger.callHandlers, logging.StreamHandler.emit)


def _is_read(stream: object) -> bool:
    return output_is_kept() if stream is sys.__stdout__ else stream is not sys.__stderr__


def _has_effect(handler: Any) -> bool:
    if type(handler) is logging.NullHandler:
        return False
    if type(handler) is not logging.StreamHandler and handler is not _last_resort:
        return True
    is_plain = handler.formatter is None or type(handler.formatter) is logging.Formatter
    return bool(handler.filters) or not is_plain or _is_read(handler.stream)


_last_resort: Any = logging.lastResort


def _is_observed(logger: Any, level: int) -> bool:
    kind = type(logger)
    steps = (kind.makeRecord, kind.handle, kind.callHandlers, logging.StreamHandler.emit)
    if steps != _STEPS or logger.filters or "handle" in own_attributes(logger):
        return True
    if logging.getLogRecordFactory() is not logging.LogRecord:
        return True
    handlers = []
    while logger is not None:
        handlers += logger.handlers
        logger = logger.parent if logger.propagate else None
    if not handlers and logging.lastResort is None:
        return _is_read(sys.stderr)  # where it complains of that
    for handler in handlers or [logging.lastResort]:
        if _has_effect(handler) and level >= handler.level:
            return True
    return False


_FIELDS_OF_A_RECORD = (
    *("args", "asctime", "created", "exc_info", "exc_text", "filename", "funcName", "levelname"),
    *("levelno", "lineno", "message", "module", "msecs", "msg", "name", "pathname", "process"),
    *("processName", "relativeCreated", "stack_info", "taskName", "thread", "threadName"),
)


def _log(
    self: logging.Logger,
    level: int,
    msg: object,
    args: Any,
    exc_info: Any = None,
    extra: Any = None,
    stack_info: bool = False,
    stacklevel: int = 1,
) -> None:
    may_clash = extra is not None and (
        type(extra) is not dict or any(field in extra for field in _FIELDS_OF_A_RECORD)
    )
    if may_clash or type(stacklevel) is not int or _is_observed(self, level):
        _make_record_and_handle(self, level, msg, args, exc_info, extra, stack_info, stacklevel)


def isEnabledFor(self: Any, level: int) -> bool:
    """Without its cache, which a loop that logs would have to describe in its invariant."""
    if self.disabled or self.manager.disable >= level:
        return False
    return bool(level >= self.getEffectiveLevel())


class _StoppedClock:
    """Stands for `time` while a record is made, whose sums are too hard on a symbolic float."""

    def __init__(self, clock: Any) -> None:
        self._clock = clock
        self.symbolic_time: Any = None

    def time(self) -> Any:
        now = self._clock.time()
        return now if self._is_constant(now, 1) else 0.0

    def time_ns(self) -> Any:
        now = self._clock.time_ns()
        return now if self._is_constant(now, 10**9) else 0

    def _is_constant(self, now: Any, per_second: int) -> bool:
        if type(now) not in (int, float) or is_constant_number(now):
            return True
        self.symbolic_time = now / per_second
        return False


def _init_record(self: Any, /, *arguments: Any, **keywords: Any) -> None:
    real = _module.time
    clock = _module.time = _StoppedClock(real)
    try:
        _fill_record(self, *arguments, **keywords)
    finally:
        _module.time = real
    if clock.symbolic_time is not None:
        self.created = clock.symbolic_time
        self.relativeCreated = open_float("the age of a log record")
        self.msecs = open_float("the time of a log record")
        define((self.msecs >= 0) & (self.msecs < 1000))


def formatTime(self: Any, record: Any, datefmt: str | None = None) -> Any:
    if type(record.created) is float and not is_constant_number(record.created):
        return open_text("", "the time of a log record")
    return _format_time(self, record, datefmt)


_module: Any = logging
_fill_record, _format_time = _module.LogRecord.__init__, _module.Formatter.formatTime
_module.LogRecord.__init__, _module.Formatter.formatTime = _init_record, formatTime
_Logger._log = _log
_Logger.isEnabledFor = isEnabledFor
