"""Methods of str. Those that take `AnyStr` serve bytes too."""

from __future__ import annotations

from _native import (
    as_bytes,
    as_str,
    bytes_in,
    fill_plainly,
    find_any,
    holds_only_text,
    is_rough,
    is_short,
    is_summarised,
    next_word,
    open_pieces,
    open_text,
    select,
    type_name,
)
from runtime.sequences import listed, to_c_int, to_count, to_flag
from runtime.versions import BYTES_REPLACE_TAKES_COUNT_BY_KEYWORD, REPLACE_TAKES_COUNT_BY_KEYWORD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sized
    from typing import Any, AnyStr

# So many pieces of a text without a bound are told apart. The rest are left open, so that a proof
# has an end.
_EXACT_PIECES = 5
_ABSENT: Any = ...
_NO_OBJECT = object()


def construct(object: Any = _NO_OBJECT, encoding: str = _ABSENT, errors: str = _ABSENT) -> str:
    if object is _NO_OBJECT:
        object = "" if encoding is _ABSENT and errors is _ABSENT else b""
    if encoding is _ABSENT and errors is _ABSENT:
        from runtime.printing import str_of

        return str_of(object)
    if isinstance(object, str):
        raise TypeError("decoding str is not supported")
    content = bytes_in(object)
    if content is None:
        raise TypeError(f"decoding to str: need a bytes-like object, {type_name(object)} found")
    return content.decode(
        "utf-8" if encoding is _ABSENT else encoding, "strict" if errors is _ABSENT else errors
    )


def _like(self: AnyStr, letters: str) -> AnyStr:
    return letters if isinstance(self, str) else as_bytes(letters)


def _of_kind(self: AnyStr, other: Any) -> AnyStr:
    """The plain text of an argument that must be of the same kind."""
    if not isinstance(self, str):
        from runtime.buffers import to_bytes

        return to_bytes(other)
    if not isinstance(other, str):
        raise TypeError(f"must be str, not {type_name(other)}")
    return as_str(other)


def _is_enough(pieces: Sized, whole: Sized) -> bool:
    return len(pieces) == _EXACT_PIECES and not is_short(len(whole))


def _words(self: AnyStr, maxsplit: int) -> list[AnyStr]:
    if maxsplit < 0 and is_rough(self):
        from runtime.summaries import words_of

        return words_of(self)
    words: list[AnyStr] = []
    start, end = next_word(self, 0)
    while start < len(self):
        if len(words) == maxsplit:
            words.append(self[start:])
            break
        if _is_enough(words, self) and maxsplit < 0:
            return words + list(open_pieces(self, 1))
        words.append(self[start:end])
        start, end = next_word(self, end)
    return words


def split(self: AnyStr, /, sep: AnyStr | None = None, maxsplit: int = -1) -> list[AnyStr]:
    maxsplit = to_count(maxsplit)
    if sep is None:
        return _words(self, maxsplit)
    sep = _of_kind(self, sep)
    if not sep:
        raise ValueError("empty separator")
    if maxsplit < 0 and is_rough(self):
        from runtime.summaries import pieces_of

        return pieces_of(self, sep)
    pieces: list[AnyStr] = []
    start = 0
    while len(pieces) != maxsplit and (end := self.find(sep, start)) >= 0:
        pieces.append(self[start:end])
        start = end + len(sep)
        if _is_enough(pieces, self) and maxsplit < 0:
            return pieces + list(open_pieces(self, 0))
    pieces.append(self[start:])
    return pieces


def rsplit(self: AnyStr, /, sep: AnyStr | None = None, maxsplit: int = -1) -> list[AnyStr]:
    if sep is not None:
        sep = _of_kind(self, sep)[::-1]
    return [piece[::-1] for piece in split(self[::-1], sep, maxsplit)[::-1]]


def splitlines(self: AnyStr, /, keepends: bool = False) -> list[AnyStr]:
    keep = to_flag(keepends)
    if is_rough(self):
        from runtime.summaries import lines_of

        return lines_of(self, keep)
    breaks = _like(
        self, "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029" if isinstance(self, str) else "\n\r"
    )
    lines: list[AnyStr] = []
    start = 0
    while start < len(self):
        if _is_enough(lines, self):
            return lines + list(open_pieces(self, int(keep)))
        end = find_any(self, breaks, start)
        after = end + 1 + self.startswith(_like(self, "\r\n"), end)
        lines.append(self[start : select(keep, after, end)])
        start = after
    return lines


def count(self: AnyStr, sub: AnyStr, start: Any = None, end: Any = None, /) -> int:
    """Where `sub` can overlap itself."""
    return len(self[start:end].split(sub)) - 1


def replace(
    self: AnyStr, old: AnyStr, new: AnyStr, count: Any = _ABSENT, /, **keywords: Any
) -> AnyStr:
    if keywords:
        is_str = isinstance(self, str)
        takes = REPLACE_TAKES_COUNT_BY_KEYWORD if is_str else BYTES_REPLACE_TAKES_COUNT_BY_KEYWORD
        if not takes or count is not _ABSENT or list(keywords) != ["count"]:
            raise TypeError("replace() does not take these keyword arguments")
        return self.replace(old, new, keywords["count"])
    count = -1 if count is _ABSENT else to_count(count)
    old, new = _of_kind(self, old), _of_kind(self, new)
    if is_rough(self):
        from runtime.summaries import with_replacements

        return with_replacements(self, old, new)
    if old:
        return new.join(self.split(old, count))
    gaps = [self[:0]] + [self[at : at + 1] for at in range(len(self) + 1)]
    if count < 0:
        return new.join(gaps)
    return new.join(gaps[: count + 1]) + self[count:]


def join(self: AnyStr, iterable: Any, /) -> AnyStr:
    items = listed(iterable)
    if is_summarised(len(items)):
        from runtime.summaries import join_of

        return join_of(self, items)
    joined: list[AnyStr] = []
    for item in items:
        if _is_enough(joined, items) and holds_only_text(items, self):
            joined.append(open_text(self, "the end of a long join"))
            break
        joined.append(item)
    return self.join(joined)


def _filling(self: AnyStr, fillchar: Any) -> AnyStr:
    if fillchar is _ABSENT:
        return _like(self, " ")
    fill = _of_kind(self, fillchar)
    if len(fill) != 1:
        raise TypeError("The fill character must be exactly one character long")
    return fill[:1]


def _width(width: int) -> int:
    return max(to_count(width), 0)


def ljust(self: AnyStr, width: int, fillchar: AnyStr = _ABSENT, /) -> AnyStr:
    margin = _width(width) - len(self)
    return self + _filling(self, fillchar) * margin


def rjust(self: AnyStr, width: int, fillchar: AnyStr = _ABSENT, /) -> AnyStr:
    margin = _width(width) - len(self)
    return _filling(self, fillchar) * margin + self


def center(self: AnyStr, width: int, fillchar: AnyStr = _ABSENT, /) -> AnyStr:
    width = _width(width)
    fill = _filling(self, fillchar)
    margin = width - len(self)
    left = (margin + width % 2) // 2
    return fill * left + self + fill * (margin - left)


def zfill(self: AnyStr, width: int, /) -> AnyStr:
    sign = int(self.startswith((_like(self, "+"), _like(self, "-"))))
    return self[:sign] + _like(self, "0") * (_width(width) - len(self)) + self[sign:]


def expandtabs(self: AnyStr, /, tabsize: int = 8) -> AnyStr:
    tabsize = to_c_int(tabsize)
    pieces = self.split(_like(self, "\t"))
    expanded = pieces[0]
    for piece in pieces[1:]:
        if tabsize > 0:
            last_break = max(expanded.rfind(_like(self, "\n")), expanded.rfind(_like(self, "\r")))
            expanded += _like(self, " ") * (tabsize - (len(expanded) - last_break - 1) % tabsize)
        expanded += piece
    return expanded


def _recased(self: str, method: str) -> str:
    from runtime.casing import change_case

    return change_case(self, method)


def lower(self: str, /) -> str:
    return _recased(self, "lower")


def upper(self: str, /) -> str:
    return _recased(self, "upper")


def casefold(self: str, /) -> str:
    return _recased(self, "casefold")


def swapcase(self: str, /) -> str:
    return _recased(self, "swapcase")


def title(self: str, /) -> str:
    return _recased(self, "title")


def capitalize(self: str, /) -> str:
    if not self:
        return self
    return self[0].title() + self.lower()[len(self[0].lower()) :]


def translate(self: str, table: Any, /) -> str:
    letters = []
    for letter in self:
        try:
            image = table[ord(letter)]
        except LookupError:
            image = letter
        if isinstance(image, int):
            if not 0 <= image < 0x110000:
                raise ValueError("character mapping must be in range(0x110000)")
            letters.append(chr(image))
        elif isinstance(image, str):
            letters.append(image)
        elif image is not None:
            raise TypeError("character mapping must return integer, None or str")
    return "".join(letters)


def _code_of_key(key: Any) -> int:
    if isinstance(key, int):
        return key
    if not isinstance(key, str):
        raise TypeError("keys in translate table must be strings or integers")
    if len(key) != 1:
        raise ValueError("string keys in translate table must be of length 1")
    return ord(key)


def maketrans(x: Any, y: str = _ABSENT, z: str = "", /) -> dict[int, Any]:
    if y is _ABSENT:
        if type(x) is not dict:
            raise TypeError("if you give only one argument to maketrans it must be a dict")
        return {_code_of_key(key): image for key, image in x.items()}
    for argument in (x, y, z):
        _of_kind("", argument)
    if len(x) != len(y):
        raise ValueError("the first two maketrans arguments must have equal length")
    table: dict[int, Any] = {ord(x[at]): ord(y[at]) for at in range(len(x))}
    for letter in z:
        table[ord(letter)] = None
    return table


def encode(self: str, /, encoding: str = "utf-8", errors: str = "strict") -> bytes:
    from runtime.codecs.common import encode

    return encode(self, encoding, errors)


def format(self: str, /, *args: Any, **kwargs: Any) -> str:
    text = fill_plainly(self, args, kwargs)
    if text is not None:
        return text
    from runtime.fields import Filler

    return Filler(args, kwargs).fill(self)


def format_map(self: str, mapping: Any, /) -> str:
    from runtime.fields import Filler

    return Filler(None, mapping).fill(self)
