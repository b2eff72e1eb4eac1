"""Whether the program writes to a terminal."""

from __future__ import annotations

from _native import importer, is_asked_by_library, rest_on, unknown
from runtime.reproducer import Script, contribute
from stdlib._world import usual_import
from stdlib._world.choices import one_of
from stdlib._world.mocks import names_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_answers: list[bool] = []  # the one of this path, once it is chosen


def is_attached() -> Any:
    if not _answers and (importer() == "library" or is_asked_by_library()):
        rest_on("no standard stream is a terminal")
        return False
    if usual_import.is_running():
        return False
    if importer():
        return unknown("an import asks whether it has a terminal, which is unknown")
    if not _answers:
        rest_on("standard output and standard error are both a terminal, or neither is")
        _answers.append(one_of((False, True), "whether it has a terminal"))
        contribute(_set_up)
    return _answers[0]


def _set_up(script: Script) -> None:
    for name in ("sys.stdout.isatty", "sys.stderr.isatty"):
        script.enter(f"mock.patch({name!r}, return_value={_answers[0]})")
    for name in names_of("os.isatty"):
        script.enter(f"mock.patch({name!r}, lambda fd: fd in (1, 2) and {_answers[0]})")
