"""Reading and writing JSON. The pure fallback accepts more than this does, and is slower."""

from __future__ import annotations

from _native import (
    as_str,
    define,
    find_any,
    identity,
    is_constant_float,
    is_short,
    open_text,
    payload,
    select,
    unsupported,
)
from runtime.sequences import to_count
from runtime.versions import JSON_NAMES_TRAILING_COMMAS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_CONTROLS = "".join([chr(code) for code in range(32)])
_READ = dict(zip('"\\/bfnrt', '"\\/\b\f\n\r\t'))
_WRITTEN = {letter: "\\" + mark for mark, letter in _READ.items() if mark != "/"}
_WORDS = (("null", None), ("true", True), ("false", False))
_SCALARS = (str, int, float, bool, type(None))
_INFINITY = float("inf")


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"first argument must be a string, not {type(value).__name__}")
    return as_str(value)


def _refuse(message: str, text: str, at: int) -> NoReturn:
    from json.decoder import JSONDecodeError

    raise JSONDecodeError(message, text, at)


def _past(letters: str, text: str, at: int) -> int:
    while at < len(text) and text[at] in letters:
        at += 1
    return at


def _code_unit(text: str, at: int) -> int:
    """Of the escape whose `u` is there."""
    digits = text[at + 1 : at + 5]
    if at + 5 >= len(text) or digits.strip("0123456789abcdefABCDEF"):
        _refuse("Invalid \\uXXXX escape", text, at)
    return int(digits, 16)


def scanstring(string: str, end: int, strict: bool = True, /) -> tuple[str, int]:
    at, text = to_count(end), _text(string)
    if not 0 <= at <= len(text):
        raise ValueError("end is out of bounds")
    marks = '"\\' + _CONTROLS if strict else '"\\'
    value = ""
    while True:
        stop = find_any(text, marks, at)
        value += text[at:stop]
        if text.startswith('"', stop):
            return value, stop + 1
        if text[stop:] in ("", "\\"):
            _refuse("Unterminated string starting at", text, end - 1)
        if text[stop] != "\\":
            _refuse("Invalid control character at", text, stop)
        mark, at = text[stop + 1], stop + 2
        if mark != "u":
            if mark not in _READ:
                _refuse("Invalid \\escape", text, stop)
            value += _READ[mark]
            continue
        code, at = _code_unit(text, stop + 1), stop + 6
        if 0xD800 <= code <= 0xDBFF and at + 6 < len(text) and text.startswith("\\u", at):
            low = _code_unit(text, at + 1)
            if 0xDC00 <= low <= 0xDFFF:
                code, at = 0x10000 + (code - 0xD800) * 0x400 + low - 0xDC00, at + 6
        value += chr(code)


class make_scanner:
    def __init__(self, context: Any) -> None:
        self.strict = bool(context.strict)
        self.object_hook, self.object_pairs_hook = context.object_hook, context.object_pairs_hook
        self.parse_float, self.parse_int = context.parse_float, context.parse_int
        self.parse_constant = context.parse_constant

    def __call__(self, string: str, idx: int) -> tuple[Any, int]:
        text, at = _text(string), to_count(idx)
        if at < 0:
            raise ValueError("idx cannot be negative")
        return self._value(text, at, 0)

    def _value(self, text: str, at: int, depth: int) -> tuple[Any, int]:
        if text.startswith('"', at):
            return scanstring(text, at + 1, self.strict)
        if text.startswith("[", at):
            return self._members(text, at, "]", depth + 1)
        if text.startswith("{", at):
            pairs, end = self._members(text, at, "}", depth + 1)
            if self.object_pairs_hook is not None:
                return self.object_pairs_hook(pairs), end
            return dict(pairs) if self.object_hook is None else self.object_hook(dict(pairs)), end
        for word, value in _WORDS:
            if text.startswith(word, at):
                return value, at + len(word)
        for word in ("NaN", "Infinity", "-Infinity"):
            if text.startswith(word, at):
                return self.parse_constant(word), at + len(word)
        return self._number(text, at)

    def _number(self, text: str, start: int) -> tuple[Any, int]:
        digits = "0123456789"
        first = start + text.startswith("-", start)
        end = whole = first + 1 if text.startswith("0", first) else _past(digits, text, first)
        if end == first:
            raise StopIteration(start)
        for marks in ((".",), ("e+", "e-", "E+", "E-", "e", "E")):
            if text.startswith(marks, end):
                first = end + 1 + text.startswith(marks[:-2], end)
                last = _past(digits, text, first)
                end = last if last > first else end
        return (self.parse_int if end == whole else self.parse_float)(text[start:end]), end

    def _members(self, text: str, at: int, closer: str, depth: int) -> tuple[list[Any], int]:
        """The items of an array, or the pairs of an object."""
        _check_depth(depth)
        members: list[Any] = []
        at = _past(" \t\n\r", text, at + 1)
        if text.startswith(closer, at):
            return members, at + 1
        while True:
            member, at = (self._value if closer == "]" else self._pair)(text, at, depth)
            members.append(member)
            end = _past(" \t\n\r", text, at)
            if text.startswith(closer, end):
                return members, end + 1
            if not text.startswith(",", end):
                _refuse("Expecting ',' delimiter", text, end)
            at = _past(" \t\n\r", text, end + 1)
            if JSON_NAMES_TRAILING_COMMAS and text.startswith(closer, at):
                kind = "array" if closer == "]" else "object"
                _refuse(f"Illegal trailing comma before end of {kind}", text, end)

    def _pair(self, text: str, at: int, depth: int) -> tuple[tuple[str, Any], int]:
        if not text.startswith('"', at):
            _refuse("Expecting property name enclosed in double quotes", text, at)
        key, at = scanstring(text, at + 1, self.strict)
        at = _past(" \t\n\r", text, at)
        if not text.startswith(":", at):
            _refuse("Expecting ':' delimiter", text, at)
        value, at = self._value(text, _past(" \t\n\r", text, at + 1), depth)
        return (key, value), at


def _check_depth(depth: int) -> None:
    if depth > 500:
        unsupported("JSON that is nested as deep as CPython's limit on recursion is not modelled")


def _escaped(letter: str, highest: str) -> str:
    if letter in _WRITTEN:
        return _WRITTEN[letter]
    if " " <= letter <= highest:
        return letter
    if letter <= "\uffff":
        return f"\\u{ord(letter):04x}"
    high, low = divmod(ord(letter) - 0x10000, 0x400)
    return f"\\u{0xD800 + high:04x}\\u{0xDC00 + low:04x}"


def _open_json(is_ascii: bool) -> str:
    text = open_text("", "the JSON of a long value")
    define((len(text) >= 2) & (text.isascii() | (not is_ascii)))
    return text


def _quoted(text: str, highest: str) -> str:
    if all((letter >= " ") & (letter <= highest) & (letter not in '"\\') for letter in text):
        return f'"{text}"'
    if not is_short(len(text)):
        return _open_json(highest == "~")
    return '"' + "".join([_escaped(letter, highest) for letter in text]) + '"'


def encode_basestring(text: str, /) -> str:
    return _quoted(_text(text), "\U0010ffff")


def encode_basestring_ascii(text: str, /) -> str:
    return _quoted(_text(text), "~")


class make_encoder:
    def __init__(
        self,
        markers: dict[Any, Any] | None,
        default: Any,
        encoder: Any,
        indent: str | None,
        key_separator: str,
        item_separator: str,
        sort_keys: bool,
        skipkeys: bool,
        allow_nan: bool,
    ) -> None:
        if markers is not None and not isinstance(markers, dict):
            raise TypeError("make_encoder() argument 1 must be dict or None")
        self.markers, self.default, self.encoder, self.indent = markers, default, encoder, indent
        self.key_separator, self.item_separator = _text(key_separator), _text(item_separator)
        self.sort_keys, self.skipkeys, self.allow_nan = (
            bool(sort_keys),
            bool(skipkeys),
            bool(allow_nan),
        )

    def __call__(self, obj: Any, _current_indent_level: int) -> tuple[str]:
        return (self._value(obj, to_count(_current_indent_level), ()),)

    def _scalar(self, value: Any) -> str | None:
        if value is None:
            return "null"
        if isinstance(value, bool):
            return select(value, "true", "false")  # type: ignore[no-any-return]
        if isinstance(value, int):
            return repr(payload(value))
        if not isinstance(value, float):
            return None
        number = payload(value)
        if abs(number) < _INFINITY:
            return repr(number) if is_constant_float(number) else _open_json(True)
        if not self.allow_nan:
            raise ValueError("Out of range float values are not JSON compliant")
        return "NaN" if number != number else "Infinity" if number > 0 else "-Infinity"

    def _value(self, value: Any, level: int, around: tuple[int | None, ...]) -> str:
        """`around` has the identities of the objects that hold it."""
        if isinstance(value, str):
            return _text(self.encoder(value))
        if (text := self._scalar(value)) is not None:
            return text
        if self.markers is not None and identity(value) is not None and identity(value) in around:
            raise ValueError("Circular reference detected")
        around = (*around, identity(value))
        _check_depth(len(around))
        if self._is_long_and_flat(value):
            separators = self.key_separator + self.item_separator + (self.indent or "")
            return _open_json(self.encoder is encode_basestring_ascii and separators.isascii())
        if isinstance(value, (list, tuple)):
            return self._enclosed(
                "[]", [self._value(item, level + 1, around) for item in value], level
            )
        if not isinstance(value, dict):
            return self._value(self.default(value), level, around)
        members = []
        for key, item in sorted(value.items()) if self.sort_keys else list(value.items()):
            name = key if isinstance(key, str) else self._scalar(key)
            if name is not None:
                written = _text(self.encoder(name)) + self.key_separator
                members.append(written + self._value(item, level + 1, around))
            elif not self.skipkeys:
                raise TypeError(
                    f"keys must be str, int, float, bool or None, not {type(key).__name__}"
                )
        return self._enclosed("{}", members, level)

    def _is_long_and_flat(self, value: Any) -> bool:
        """Whether writing it cannot fail, but would take a loop without a bound."""
        if type(value) not in (list, tuple, dict) or is_short(len(value)) or not self.allow_nan:
            return False
        if self.encoder is not encode_basestring and self.encoder is not encode_basestring_ascii:
            return False
        if type(value) is not dict:
            return all(type(item) in _SCALARS for item in value)
        has_plain_keys = all(type(key) is str for key in value)
        return has_plain_keys and all(type(item) in _SCALARS for item in value.values())

    def _enclosed(self, brackets: str, members: list[str], level: int) -> str:
        if self.indent is None or not members:
            return brackets[0] + self.item_separator.join(members) + brackets[1]
        margin = "\n" + self.indent * level
        body = (self.item_separator + margin + self.indent).join(members)
        return brackets[0] + margin + self.indent + body + margin + brackets[1]
