"""Environment variables."""

from __future__ import annotations

from _native import (
    assume,
    importer,
    is_asked_by_library,
    rest_on,
    under_approximate,
    unknown,
    unsupported,
)
from runtime.reproducer import Script, contribute
from runtime.settings import is_computing
from stdlib._world import usual_import
from stdlib._world.choices import fact, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Libraries consult these at every turn, which would multiply the paths of each program.
_SETTINGS = (
    *("PYTHON", "LANG", "LC_", "TZ", "TMP", "TEMP", "TERM", "COLUMNS", "LINES"),
    *("NO_COLOR", "FORCE_COLOR", "_"),
)

_found: dict[str, str] = {}  # as they were before the program changed any
_values: dict[str, str | None] = {}
_assigned: dict[str, None] = {}
_read_by_import: dict[str, None] = {}
_are_all_known = False


def look_up(name: str) -> Any:
    """The value, None if it is unset, or an unknown value during an import of the project."""
    if is_computing():
        if name in _assigned:
            unsupported(f"an import reads the environment variable {name}, which changes later")
        _read_by_import[name] = None
        contribute(_set_up_import)
    if name in _values:
        return _values[name]
    if _are_all_known or not name or "=" in name or "\0" in name:
        return None
    if importer() == "library" or (is_asked_by_library() and name.startswith(_SETTINGS)):
        rest_on("the variables that configure Python and its libraries are unset")
        if not importer():
            contribute(_set_up)
        return None
    if usual_import.is_running():
        _read_by_import[name] = _values[name] = None
        contribute(_set_up_import)
        return None
    if importer():
        return unknown(f"an import reads the environment variable {name}, which is unknown")
    contribute(_set_up)
    _values[name] = None
    if fact(bool, False, "the environment"):
        _values[name] = _found[name] = text("the environment", "\0")
    return _values[name]


def assign(name: str, value: str | None) -> None:
    _assigned[name] = None
    _values[name] = value


def assigned(name: str) -> str | None:
    """What the program has set or seen, without a choice."""
    return _values.get(name)


def names() -> list[str]:
    global _are_all_known
    if usual_import.is_running():
        contribute(_clear_before_import)
    elif not _are_all_known and importer() != "library":
        if fact(bool, False, "the environment"):
            under_approximate("the environment holds at most one variable that is not asked for")
            name = text("the environment", "\0=")
            assume(name != "" and name not in _values)
            _values[name] = _found[name] = text("the environment", "\0")
        contribute(_set_up)
        _are_all_known = True
    return [name for name in _values if _values[name] is not None]


def _set_up(script: Script) -> None:
    script.imports("os")
    script.enter(f"mock.patch.dict(os.environ, {_found!r}, clear=True)")


def _clear_before_import(script: Script) -> None:
    script.before_imports("import os, tempfile")
    script.before_imports("tempfile.gettempdir()  # while TMPDIR is still set")
    script.before_imports("os.environ.clear()")


def _set_up_import(script: Script) -> None:
    script.before_imports("import os")
    for name in _read_by_import:
        if name in _found:
            script.before_imports(f"os.environ[{name!r}] = {_found[name]!r}")
        else:
            script.before_imports(f"os.environ.pop({name!r}, None)")
