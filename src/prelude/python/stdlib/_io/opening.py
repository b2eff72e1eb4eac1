"""The built-in `open`."""

from __future__ import annotations

from _native import type_name
from runtime.octets import to_c_string
from runtime.sequences import to_c_int
from stdlib._io.base import DEFAULT_BUFFER_SIZE
from stdlib._io.buffered import BufferedRandom, BufferedReader, BufferedWriter
from stdlib._io.raw import FileIO
from stdlib._io.text import TextIOWrapper
from stdlib._world.paths import fspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _check_mode(mode: str, for_text: dict[str, Any]) -> None:
    if not isinstance(mode, str):
        raise TypeError(f"open() argument 'mode' must be str, not {type_name(mode)}")
    if to_c_string(mode).strip("rwxabt+") or any([mode.count(letter) > 1 for letter in "rwxabt+"]):
        raise ValueError(f"invalid mode: '{mode}'")
    if "t" in mode and "b" in mode:
        raise ValueError("can't have text and binary mode at once")
    if sum([letter in mode for letter in "rwxa"]) > 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    for name, given in for_text.items():
        if "b" in mode and given is not None:
            raise ValueError(f"binary mode doesn't take {name} argument")


def open_stream(
    file: Any,
    mode: str,
    buffering: int,
    encoding: str | None,
    errors: str | None,
    newline: str | None,
    closefd: bool,
    opener: Any = None,
) -> Any:
    _check_mode(mode, {"an encoding": encoding, "an errors": errors, "a newline": newline})
    buffering = to_c_int(buffering)
    is_descriptor = hasattr(type(file), "__index__")
    raw = FileIO(file if is_descriptor else fspath(file), mode.replace("t", ""), closefd, opener)
    try:
        if buffering == 0:
            if "b" in mode:
                return raw
            raise ValueError("can't have unbuffered text I/O")
        kind = BufferedRandom if "+" in mode else BufferedReader if "r" in mode else BufferedWriter
        buffer = kind(raw, buffering if buffering > 1 else DEFAULT_BUFFER_SIZE)
        if "b" in mode:
            return buffer
        stream: Any = TextIOWrapper(buffer, encoding, errors, newline, buffering == 1)
    except BaseException:
        raw.close()
        raise
    stream.mode = mode
    return stream
