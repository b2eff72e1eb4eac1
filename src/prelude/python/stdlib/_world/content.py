"""What a file holds. It stays text while it is used as text, which the solver finds easier."""

from __future__ import annotations

from _native import (
    assume,
    importer,
    is_constant_number,
    is_constant_text,
    over_approximate,
    shipped_content,
    under_approximate,
)
from stdlib._world.choices import HIGHEST_LETTER, fact, text

# The encodings in which text can be joined before it is encoded, with their highest letters.
STATELESS = {"utf-8": HIGHEST_LETTER, "ascii": 0x7F, "iso8859-1": 0xFF}

_WHAT = "the content of a file"
_LARGEST = 2**40


def can_encode(written: str, encoding: str) -> bool:
    highest = STATELESS[encoding]
    return all((ord(c) <= highest) & ((ord(c) < 0xD800) | (ord(c) > 0xDFFF)) for c in written)


class Original:
    """What a file held before the program ran. Its size and its content are chosen apart."""

    def __init__(self, shipped: str = "", is_reference: bool = False) -> None:
        self._shipped = shipped  # the path of a real file
        self._is_reference = is_reference
        self.value: str | bytes | None = None
        self.encoding = "utf-8"
        self.lacks_returns = False
        self.chosen_size: int | None = None

    def settle(self, encoding: str = "", translates: bool = False) -> str | bytes:
        """The content. If it is not chosen yet, it becomes text where an encoding is given."""
        if self.value is None:
            self.value = self._choose(encoding, translates)
            self._match_size(self.value)
        elif isinstance(self.value, str) and (
            encoding != self.encoding or (self.lacks_returns and not translates)
        ):
            under_approximate("a file that was read as text is read again in another way")
        return self.value

    def _choose(self, encoding: str, translates: bool) -> str | bytes:
        if self._shipped:
            if self._is_reference or importer():
                return shipped_content(self._shipped)
            over_approximate("a package's own file is left open after the import")
        if not encoding:
            data: bytes = fact(bytes, b"", _WHAT)
            return data
        highest = HIGHEST_LETTER if encoding.startswith("utf-") else STATELESS.get(encoding, 0)
        if not highest:
            under_approximate(f"a file in {encoding} is taken to hold ASCII")
        # Where line ends are translated, a carriage return could not be told from a line feed.
        self.encoding, self.lacks_returns = encoding, translates
        return text(_WHAT, "\r" if translates else "", highest or 0x7F)

    def size(self) -> int:
        if self.value is None and self._shipped and (self._is_reference or importer()):
            self.settle()
        if isinstance(self.value, bytes):
            return len(self.value)
        if self.chosen_size is None:
            size: int = fact(int, 0, "the size of a file")
            assume((size >= 0) & (size <= _LARGEST))
            self.chosen_size = size
            if self.value is not None:
                self._match_size(self.value)
        return self.chosen_size

    def _match_size(self, value: str | bytes) -> None:
        size = self.chosen_size
        if size is None:
            return
        if isinstance(value, bytes):
            assume(len(value) == size)
        elif is_constant_text(value) and is_constant_number(size):
            least = len(value.encode(self.encoding))
            assume(least <= size <= least + value.count("\n") * self.lacks_returns)
        else:  # the replay of a finding makes the exact test
            marks = 0 if self.encoding in STATELESS else 4
            assume((len(value) <= size) & (size <= 4 * len(value) + marks))

    def as_bytes(self) -> bytes:
        """For a reproducer, once all is constant."""
        value = self.value or b""
        if isinstance(value, bytes):
            return value
        surplus = (self.chosen_size or 0) - len(value.encode(self.encoding))
        return value.replace("\n", "\r\n", max(surplus, 0)).encode(self.encoding)


class Content:
    """Until the program changes it, it is the `original`."""

    def __init__(self, original: Original | None = None) -> None:
        self.original = original
        self._value: str | bytes = ""
        self._encoding = "utf-8"

    def copy(self) -> Content:
        twin = Content(self.original)
        twin._value, twin._encoding = self._value, self._encoding
        return twin

    def as_text(self, encoding: str, translates: bool) -> str | None:
        """All of it, unless that takes decoding."""
        if self.original is not None:
            value, held = self.original.settle(encoding, translates), self.original.encoding
        else:
            value, held = self._value, self._encoding
        return value if isinstance(value, str) and held == encoding else None

    def as_bytes(self) -> bytes:
        if self.original is not None:
            value, encoding = self.original.settle(), self.original.encoding
        else:
            value, encoding = self._value, self._encoding
        return value if isinstance(value, bytes) else value.encode(encoding)

    def lacks_returns(self) -> bool:
        return self.original is not None and self.original.lacks_returns

    def size(self) -> int:
        return len(self.as_bytes()) if self.original is None else self.original.size()

    def assign(self, value: str | bytes, encoding: str = "utf-8") -> None:
        self.original, self._value, self._encoding = None, value, encoding

    def take_as_text(self, encoding: str) -> bool:
        """Gets ready for `append_text`, if that takes no decoding."""
        held = self.as_text(encoding, translates=False)
        if held is not None:
            self.assign(held, encoding)
        return held is not None

    def append_text(self, written: str) -> None:
        self._value += written  # type: ignore[operator]
