"""The Unicode Character Database, in the version that the interpreter has.

A symbolic character is looked up exactly if it is ASCII. The properties of any other are open.
"""

from __future__ import annotations

from _native import (
    character_name,
    character_named,
    character_properties,
    constant_normal_form,
    define,
    is_constant_number,
    is_constant_text,
    open_float,
    open_text,
    text_with_alias,
    unsupported,
)
from runtime.codecs.errors import is_surrogate
from runtime.octets import open_below, to_str
from runtime.versions import UNASSIGNED_IS_OF_NEUTRAL_WIDTH, UNICODE_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CATEGORY, _DIRECTION, _WIDTH, _COMBINING, _MIRRORED, _DECIMAL, _DIGIT, _NUMERIC, _NAMED = range(9)
_CATEGORIES = "LuLlLtLmLoMnMcMeNdNlNoPcPdPsPePiPfPoSmScSkSoZsZlZpCcCfCsCoCn"
_FOR_IDNA = "3.2.0"
# Their decompositions were corrected after that version.
_CORRECTED = "\uf951\U0002f868\U0002f874\U0002f91f\U0002f95f\U0002f9bf"
_LETTERS_IN_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 -"
_ABSENT: Any = ...
_WIDE = "a property of a symbolic character past ASCII"


def _code(letter: Any) -> int:
    if not isinstance(letter, str) or len(letter) != 1:
        raise TypeError(f"argument must be a unicode character, not {type(letter).__name__}")
    return ord(letter)


def _or_default(value: Any, default: Any, complaint: str) -> Any:
    if value is None and default is _ABSENT:
        raise ValueError(complaint)
    return default if value is None else value


def _open_property(letter: str, which: int) -> Any:
    if which == _CATEGORY:
        at = 2 * open_below(len(_CATEGORIES) // 2, _WIDE)
        return _CATEGORIES[at] + _CATEGORIES[at + 1]
    if which == _WIDTH:
        return ("A", "F", "H", "N", "Na", "W")[open_below(6, _WIDE)]
    if which == _DIRECTION:
        return open_text("", _WIDE)
    if which in (_COMBINING, _MIRRORED):
        return open_below(256 if which == _COMBINING else 2, _WIDE)
    if which == _NAMED:
        return open_below(2, _WIDE) == 1
    if which == _DECIMAL:
        return int(letter) if letter.isdecimal() else None
    if which == _DIGIT:
        return open_below(10, _WIDE) if letter.isdigit() else None
    if not letter.isnumeric():
        return None
    number = open_float(_WIDE)
    define((number >= -1.0) & (number < float("inf")))
    return number


class UCD:
    __slots__ = ("_version",)

    def __init__(self, version: str) -> None:
        self._version = version

    @property
    def unidata_version(self) -> str:
        return self._version

    def _property(self, letter: str, which: int) -> Any:
        code = _code(letter)
        if is_constant_number(code):
            return character_properties(self._version, code)[which]
        if code < 128:
            return [character_properties(self._version, each)[which] for each in range(128)][code]
        if self._version == _FOR_IDNA and _DECIMAL <= which <= _NUMERIC:
            unsupported("the value of a symbolic character in Unicode 3.2 is not modelled")
        return _open_property(letter, which)

    def category(self, chr: str, /) -> Any:
        return self._property(chr, _CATEGORY)

    def bidirectional(self, chr: str, /) -> Any:
        return self._property(chr, _DIRECTION)

    def east_asian_width(self, chr: str, /) -> Any:
        if (
            self._version == _FOR_IDNA
            and UNASSIGNED_IS_OF_NEUTRAL_WIDTH
            and self.category(chr) == "Cn"
        ):
            return "N"
        return self._property(chr, _WIDTH)

    def combining(self, chr: str, /) -> Any:
        return self._property(chr, _COMBINING)

    def mirrored(self, chr: str, /) -> Any:
        return self._property(chr, _MIRRORED)

    def decimal(self, chr: str, default: Any = _ABSENT, /) -> Any:
        return _or_default(self._property(chr, _DECIMAL), default, "not a decimal")

    def digit(self, chr: str, default: Any = _ABSENT, /) -> Any:
        return _or_default(self._property(chr, _DIGIT), default, "not a digit")

    def numeric(self, chr: str, default: Any = _ABSENT, /) -> Any:
        return _or_default(self._property(chr, _NUMERIC), default, "not a numeric character")

    def name(self, chr: str, default: Any = _ABSENT, /) -> Any:
        if not self._property(chr, _NAMED):
            return _or_default(None, default, "no such name")
        if is_constant_number(ord(chr)):
            return character_name(ord(chr))
        return open_text("", "the name of a symbolic character")

    def lookup(self, name: str, /) -> str:
        wanted = to_str(name).encode().upper().decode()
        if wanted and not wanted.strip(_LETTERS_IN_NAMES):
            code = character_named(wanted)
            if code is None or not self._property(chr(code), _NAMED):
                return self._look_up_alias(name, wanted)
            if wanted != name and (wanted.startswith("HANGUL SYLLABLE ") or "IDEOGRAPH-" in wanted):
                unsupported("a computed name in lower case is not modelled")
            return chr(code)
        raise KeyError(f"undefined character name '{name}'")

    def _look_up_alias(self, name: str, wanted: str) -> str:
        found = None if self._version == _FOR_IDNA else text_with_alias(wanted)
        if found is None or found[1] > int(self._version.partition(".")[0]):
            raise KeyError(f"undefined character name '{name}'")
        return found[0]

    def decomposition(self, chr: str, /) -> str:
        _code(chr)
        if self.normalize("NFKD", chr) != chr:
            unsupported("one step of a character's decomposition is not modelled")
        return ""

    def normalize(self, form: str, unistr: str, /) -> str:
        form, text = to_str(form), to_str(unistr)
        if text and form not in ("NFC", "NFD", "NFKC", "NFKD"):
            raise ValueError("invalid normalization form")
        if text.isascii():
            return text
        if not is_constant_text(text):
            normal = open_text("", "the normal form of a symbolic text")
            define(len(normal) > 0)
            if all(not is_surrogate(ord(letter)) for letter in text):
                define(all(not is_surrogate(ord(letter)) for letter in normal))
            return normal
        if self._version == _FOR_IDNA and any([self._differs_from_now(each) for each in text]):
            unsupported("normalizing this text by Unicode 3.2 is not modelled")
        return constant_normal_form(self._version, form, text)

    def _differs_from_now(self, letter: str) -> bool:
        return letter in _CORRECTED or self.combining(letter) != _current.combining(letter)

    def is_normalized(self, form: str, unistr: str, /) -> bool:
        return self.normalize(form, unistr) == unistr


unidata_version = UNICODE_VERSION
ucd_3_2_0 = UCD(_FOR_IDNA)
_current = UCD(UNICODE_VERSION)

bidirectional = _current.bidirectional
category = _current.category
combining = _current.combining
decimal = _current.decimal
decomposition = _current.decomposition
digit = _current.digit
east_asian_width = _current.east_asian_width
is_normalized = _current.is_normalized
lookup = _current.lookup
mirrored = _current.mirrored
name = _current.name
normalize = _current.normalize
numeric = _current.numeric
