"""Logging evaluates its arguments and does nothing."""

from __future__ import annotations

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = 0, 10, 20, 30, 40, 50
WARN, FATAL = WARNING, CRITICAL


def _ignore(*arguments: object, **keywords: object) -> None:
    pass


debug = info = warning = warn = error = exception = critical = fatal = log = _ignore
basicConfig = captureWarnings = disable = _ignore


class Formatter:
    __init__ = _ignore


class NullHandler:
    __init__ = setLevel = setFormatter = _ignore


class StreamHandler(NullHandler):
    pass


class Logger:
    debug = info = warning = warn = error = exception = critical = fatal = log = _ignore
    setLevel = addHandler = removeHandler = _ignore

    def __init__(self, name: str, level: int = NOTSET) -> None:
        self.name = name

    def getChild(self, suffix: str) -> Logger:
        return Logger(suffix if self.name == "root" else f"{self.name}.{suffix}")


def getLogger(name: str | None = None) -> Logger:
    if name and not isinstance(name, str):
        raise TypeError("A logger name must be a string")
    return Logger(name or "root")
