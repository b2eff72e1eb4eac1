"""Facts about the machine that the program runs on. None is taken from the one that checks it."""

from __future__ import annotations

from _native import (
    assume,
    choose,
    importer,
    is_constant_number,
    is_constant_text,
    noise,
    rest_on,
    unknown,
)
from runtime.reproducer import Script, contribute, returned
from stdlib._world import usual_import
from stdlib._world.choices import fact, stand_in, text
from stdlib._world.mocks import names_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_answers: dict[str, Any] = {}  # by the function that gives each
_commands: dict[str, str | None] = {}


def _keep(function: str, answer: Any) -> None:
    if not importer():
        _answers[function] = answer
        contribute(_set_up)


def _set_up(script: Script) -> None:
    for function, answer in _answers.items():
        for each in names_of(function):
            script.enter(f"mock.patch({each!r}, return_value={answer!r})")


def _during_import(function: str, usual: Any) -> Any:
    if usual_import.is_outcome_open():
        return unknown(f"an import calls {function}(), which is unknown")
    usual_import.pin(function, repr(usual))
    _answers[function] = usual
    return usual


def number(function: str, lowest: int, highest: int, usual: int) -> Any:
    """What a function such as "os.getpid" gives each time."""
    if function in _answers:
        return _answers[function]
    if importer() == "project":
        return _during_import(function, usual)
    answer = fact(int, usual, f"{function}()")
    assume((lowest <= answer) & (answer <= highest))
    _keep(function, answer)
    return answer


def name(function: str, usual: str) -> Any:
    if function in _answers:
        return _answers[function]
    if importer() == "project":
        return _during_import(function, usual)
    answer = text(f"{function}()", "\0/", usual=usual)
    assume(len(answer) > 0)
    _keep(function, answer)
    return answer


def command(given: str) -> Any:
    """What `shutil.which` finds."""
    if importer() == "project":
        if usual_import.is_outcome_open():
            return unknown("an import calls shutil.which(), which is unknown")
        usual_import.pin("shutil.which", "None")
        return _commands.setdefault(given, None)
    if given not in _commands:
        is_installed = fact(bool, False, "shutil.which()")
        _commands[given] = (
            (given if "/" in given else "/usr/bin/" + given) if is_installed else None
        )
    if not importer():
        rest_on("it does not matter where a command is installed")
        contribute(_set_up_commands)
    return _commands[given]


def _set_up_commands(script: Script) -> None:
    for each in names_of("shutil.which"):
        script.enter(f"mock.patch({each!r}, lambda cmd, *_, **__: {_commands!r}.get(str(cmd)))")


def note_usual_machine() -> None:
    if not importer():
        stand_in("the system is Linux on x86-64, whatever its name and release")


def random_bytes(size: int) -> Any:
    if importer():
        return unknown("an import draws random bytes, which are unknown")
    usual = noise(256**size).to_bytes(size, "little") if is_constant_number(size) else b""
    drawn: bytes = choose(bytes, usual)
    assume(len(drawn) == size)
    if is_constant_text(drawn):
        returned("os.urandom", drawn)
    return drawn
