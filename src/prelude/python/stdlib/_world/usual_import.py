"""A project's import in an empty world, which a reproducer sets up ahead of its imports.

`check` falls back on it to find bugs where the real world leaves too much unknown.
"""

from __future__ import annotations

from _native import importer, recall
from runtime.reproducer import Script, contribute

_HIDE = """\
def hiding(function, absent=tuple(os.path.join(os.path.abspath(each), "") for each in {paths!r})):
    def call(*arguments, **keywords):
        path = arguments[0] if arguments else None
        if isinstance(path, (str, bytes, os.PathLike)):
            if os.path.join(os.path.abspath(os.fsdecode(path)), "").startswith(absent):
                if function.__name__ == "access":
                    return False
                raise FileNotFoundError(2, "No such file or directory", os.fspath(path))
        return function(*arguments, **keywords)
    return call
for name in "access", "listdir", "lstat", "open", "scandir", "stat":
    setattr(os, name, hiding(getattr(os, name)))
builtins.open = io.open = hiding(io.open)"""

_results: dict[str, str] = {}
_absent: list[str] = []


def is_running() -> bool:
    return importer() == "project" and bool(recall("import.is_usual"))


def is_outcome_open() -> bool:
    """Whether an import is running that must not depend on the outside world."""
    return importer() == "project" and not recall("import.is_usual")


def pin(function: str, result: str) -> None:
    """The import has got this expression's value from a function such as "os.getuid"."""
    _results[function] = result
    contribute(_set_up)


def hide(path: str) -> None:
    """The import has found nothing there."""
    _absent.append(path)
    contribute(_set_up)


def _set_up(script: Script) -> None:
    for function, result in _results.items():
        script.before_imports("from unittest import mock")
        script.before_imports(f"import {function.rpartition('.')[0]}")
        script.before_imports(f"mock.patch({function!r}, return_value={result}).start()")
    if _absent:
        script.before_imports("import builtins, io, os")
        script.before_imports(_HIDE.format(paths=_absent))
