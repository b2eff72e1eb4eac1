"""Logging evaluates its arguments and does nothing."""

from __future__ import annotations

from _native import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = 0, 10, 20, 30, 40, 50
WARN, FATAL = WARNING, CRITICAL
_LEVELS = ("NOTSET", "DEBUG", "INFO", "WARNING", "WARN", "ERROR", "CRITICAL", "FATAL")
_OPTIONS = ("exc_info", "extra", "stack_info", "stacklevel")
_SETTINGS = ("datefmt", "encoding", "errors", "filemode", "filename", "force", "handlers", "stream")
_FIELDS_OF_A_RECORD = (
    " args asctime created exc_info exc_text filename funcName levelname levelno lineno message"
    " module msecs msg name pathname process processName relativeCreated stack_info thread"
    " threadName "
)


def _ignore(*arguments: object, **keywords: object) -> None:
    pass


def info(msg: object, *args: object, **options: Any) -> None:
    if not options:
        return
    clashes = any(f" {key} " in _FIELDS_OF_A_RECORD for key in options.get("extra") or ())
    if clashes or not all(name in _OPTIONS for name in options):
        unsupported("logging with options that fail at some levels is not modelled")


def log(level: object, msg: object, *args: object, **options: Any) -> None:
    if not isinstance(level, int):
        raise TypeError("level must be an integer")
    info(msg, **options)


def _set_level(level: object) -> None:
    if not isinstance(level, (int, str)):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if isinstance(level, str) and level not in _LEVELS:
        unsupported("a level of logging that has no standard name is not modelled")


debug = warning = warn = error = exception = critical = fatal = info
captureWarnings = _ignore


def disable(level: object = CRITICAL) -> None:
    _set_level(level)


def _check_format(template: object, style: object) -> None:
    """CPython refuses a template that has no field of its style."""
    if style == "{":
        before, *fields = str(template or "{message}").split("{")
        is_plain = "}" not in before and all(
            field.count("}") == 1 and field.partition("}")[0].isalpha() and field.isascii()
            for field in fields
        )
        has_field = is_plain and any(field.startswith("message}") for field in fields)
    else:
        after = str(template or "%(message)s").partition("%(message)")[2]
        has_field = style == "%" and after.lstrip("-").lstrip("0123456789").startswith("s")
    if not has_field:
        unsupported("a format of logging without a plain field for the message is not modelled")


def basicConfig(*, level: Any = None, format: Any = None, style: str = "%", **others: Any) -> None:
    _check_format(format, style)
    targets = [name for name in others if name in ("filename", "handlers", "stream")]
    is_level = level is None or isinstance(level, int) or level in _LEVELS
    if not is_level or len(targets) > 1 or any(name not in _SETTINGS for name in others):
        unsupported("settings that fail unless logging is already set up are not modelled")


class Formatter:
    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: str = "%",
        validate: bool = True,
        *,
        defaults: object = None,
    ) -> None:
        _check_format(fmt, style)


class NullHandler:
    setFormatter = _ignore
    setLevel = staticmethod(_set_level)

    def __init__(self, level: object = NOTSET) -> None:
        _set_level(level)


class StreamHandler(NullHandler):
    def __init__(self, stream: object = None) -> None:
        pass


class Logger:
    __everypath_made_anew__ = True  # CPython keeps one for each name
    debug = info = warning = warn = error = exception = critical = fatal = staticmethod(info)
    log = staticmethod(log)
    setLevel = staticmethod(_set_level)
    addHandler = removeHandler = _ignore

    def __init__(self, name: str, level: int = NOTSET) -> None:
        self.name = name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Logger) and self.name == other.name and self is other

    def __hash__(self) -> int:
        return hash(self.name)

    def getChild(self, suffix: str) -> Logger:
        return Logger(suffix if self.name == "root" else f"{self.name}.{suffix}")


def getLogger(name: str | None = None) -> Logger:
    if name and not isinstance(name, str):
        raise TypeError("A logger name must be a string")
    return Logger(name or "root")
