"""What the argument `newline` of a text stream means."""

from __future__ import annotations

from _native import find_any, type_name
from runtime.octets import to_c_string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def check_newline(newline: Any) -> None:
    if newline is not None and not isinstance(newline, str):
        raise TypeError(f"newline must be str or None, not {type_name(newline)}")
    if newline is not None and to_c_string(newline) not in ("", "\n", "\r", "\r\n"):
        raise ValueError(f"illegal newline value: {newline!r}")


def line_end(text: str, start: int, newline: str | None) -> int:
    """The place after the end of the line that begins at `start`, or -1 if it has none yet."""
    if newline != "":
        found = text.find(newline or "\n", start)
        return found if found < 0 else found + len(newline or "\n")
    found = find_any(text, "\r\n", start) if start <= len(text) else len(text)
    if found == len(text):
        return -1
    return found + 1 + text.startswith("\r\n", found)


def translated(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def for_output(text: str, newline: str | None) -> str:
    return text.replace("\n", newline) if newline in ("\r", "\r\n") else text


def kinds_in(text: str) -> Any:
    """The attribute `newlines` of a stream that has seen this text."""
    pairs = text.count("\r\n")
    counts = {"\r": text.count("\r") - pairs, "\n": text.count("\n") - pairs, "\r\n": pairs}
    kinds = tuple([kind for kind in counts if counts[kind]])
    return kinds if len(kinds) > 1 else kinds[0] if kinds else None


class IncrementalNewlineDecoder:
    def __init__(self, decoder: Any, translate: bool, errors: str = "strict") -> None:
        self.__decoder = decoder
        self.__translates = translate
        self.__held = ""  # a carriage return, which a line feed may yet follow
        self.__seen = ""

    def decode(self, input: Any, final: bool = False) -> str:
        text = input if self.__decoder is None else self.__decoder.decode(input, final)
        if not isinstance(text, str):
            raise TypeError(f"decoder should return a string result, not '{type_name(text)}'")
        text, self.__held = self.__held + text, ""
        if not final and text.endswith("\r"):
            text, self.__held = text[:-1], "\r"
        self.__seen += text
        return translated(text) if self.__translates else text

    def getstate(self) -> tuple[bytes, int]:
        data, flags = (b"", 0) if self.__decoder is None else self.__decoder.getstate()
        return data, 2 * flags + len(self.__held)

    def setstate(self, state: tuple[bytes, int], /) -> None:
        if not isinstance(state, tuple):
            raise TypeError("state argument must be a tuple")
        data, flags = state
        self.__held = "\r" * (flags % 2)
        if self.__decoder is not None:
            self.__decoder.setstate((data, flags // 2))

    def reset(self) -> None:
        self.__held = self.__seen = ""
        if self.__decoder is not None:
            self.__decoder.reset()

    @property
    def newlines(self) -> Any:
        return kinds_in(self.__seen)
