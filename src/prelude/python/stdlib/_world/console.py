"""The command line and the standard streams."""

from __future__ import annotations

from _native import assume, importer, rest_on, unknown
from runtime.reproducer import Script, contribute
from stdlib._world import usual_import
from stdlib._world.choices import fact
from stdlib._world.mocks import names_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from stdlib._world.content import Original
    from stdlib._world.descriptors import OpenFile

_arguments: tuple[str, ...] = ()
_input: Original | None = None
_streams: dict[int, Any] = {}


def arguments() -> Any:
    """`sys.argv`, which the caller keeps unless an import is running."""
    global _arguments
    if usual_import.is_outcome_open():
        return unknown("an import reads sys.argv, which is unknown")
    if usual_import.is_running():
        contribute(_set_up_import)
        return ["program"]
    given: list[str] = fact(list[str], ["program"], "the command line")
    if not importer():
        rest_on("text from outside is valid in its encoding")
        assume(len(given) > 0)
        assume(all(all(_may_be_typed(ord(letter)) for letter in word) for word in given))
        _arguments = tuple(given)
        contribute(_set_up_arguments)
    return given


def _may_be_typed(letter: int) -> bool:
    return (letter > 0) & ((letter < 0xD800) | (letter > 0xDFFF))


def _set_up_import(script: Script) -> None:
    script.before_imports("import sys")
    script.before_imports("sys.argv = ['program']")


def _set_up_arguments(script: Script) -> None:
    script.enter(f"mock.patch('sys.argv', {list(_arguments)!r})")


def standard_input() -> OpenFile:
    global _input
    from stdlib._world.content import Original
    from stdlib._world.descriptors import OpenFile
    from stdlib._world.files import FILE, Node

    _input = Original()
    contribute(_set_up_input)
    return OpenFile(Node(FILE, _input), 0)


def _set_up_input(script: Script) -> None:
    if _input is not None and _input.value is not None:
        script.imports("io")
        stream = f"io.TextIOWrapper(io.BytesIO({_input.as_bytes()!r}), 'utf-8', newline='\\n')"
        for name in names_of("sys.stdin"):
            script.enter(f"mock.patch({name!r}, {stream})")


def standard_stream(descriptor: int) -> Any:
    if descriptor in _streams:
        return _streams[descriptor]
    from stdlib._io.opening import open_stream

    errors = "backslashreplace" if descriptor == 2 else "strict"
    stream = open_stream(descriptor, "w" if descriptor else "r", -1, "utf-8", errors, "\n", False)
    stream.buffer.raw.name = ("<stdin>", "<stdout>", "<stderr>")[descriptor]
    _streams[descriptor] = stream
    return stream
