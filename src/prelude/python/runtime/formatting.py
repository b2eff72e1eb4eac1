"""`format`, and the language of format specifications."""

from __future__ import annotations

from _native import (
    as_bytes,
    as_str,
    float_digits,
    int_digits,
    is_constant_float,
    is_short,
    open_text,
    select,
)
from runtime.versions import FORMAT_GROUPS_FRACTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RADIX = {"b": 2, "o": 8, "d": 10, "n": 10, "x": 16, "X": 16}
_FLOAT_KINDS = ("e", "E", "f", "F", "g", "G", "%")


def take_number(text: str) -> tuple[int, str]:
    """The number that `text` starts with, or -1, and what follows it."""
    digits = 0
    while digits < len(text) and text[digits].isdecimal():
        digits += 1
    if digits == 0:
        return -1, text
    number = int(text[:digits])
    if number >= 2**63:
        raise ValueError("Too many decimal digits in format string")
    return number, text[digits:]


def _take(text: str, options: tuple[str, ...]) -> tuple[str, str]:
    for option in options:
        if text.startswith(option):
            return option, text[1:]
    return "", text


def as_float_kind(letter: str) -> str:
    """The letter as a constant, which C needs; empty if it is no kind of float."""
    return _take(letter, _FLOAT_KINDS)[0]


class Spec:
    """[[fill]align][sign][z][#][0][width][grouping][.[precision][grouping]][kind]"""

    def __init__(self, text: str, type_name: str, kind: str, align: str) -> None:
        """The last two are what holds unless the text says otherwise."""
        self.type_name = type_name
        aligns = ("<", ">", "=", "^")
        fill = text[0] if text.startswith(aligns, 1) else ""
        given_align, rest = _take(text[len(fill) :], aligns)
        self.sign, rest = _take(rest, ("+", "-", " "))
        self.drops_negative_zero, rest = _take(rest, ("z",))
        self.alternate, rest = _take(rest, ("#",))
        if not fill:
            fill, rest = _take(rest, ("0",))
            if fill and align == ">":
                align = "="
        self.fill = fill or " "
        self.align = given_align or align
        self.width, rest = take_number(rest)
        self.grouping, rest = _take(rest, (",", "_"))
        if self.grouping and rest.startswith("_" if self.grouping == "," else ","):
            raise ValueError("Cannot specify both ',' and '_'.")
        self.precision = -1
        self.fraction_grouping = ""
        if rest.startswith("."):
            self.precision, rest = take_number(rest[1:])
            if FORMAT_GROUPS_FRACTIONS:
                self.fraction_grouping, rest = _take(rest, (",", "_"))
            if self.precision < 0 and not self.fraction_grouping:
                raise ValueError("Format specifier missing precision")
        if len(rest) > 1:
            raise ValueError(f"Invalid format specifier '{text}' for object of type '{type_name}'")
        if not kind and rest == "\0":  # which is how C says that there is no kind
            rest = ""
        self.kind = as_float_kind(rest) or rest or kind
        self._check_grouping()

    def _check_grouping(self) -> None:
        if self.fraction_grouping and self.kind == "n":
            raise ValueError(f"Cannot specify '{self.fraction_grouping}' with 'n'.")
        if not self.grouping or self.kind in ("", "d", *_FLOAT_KINDS):
            return
        if self.grouping == "," or self.kind not in ("b", "o", "x", "X"):
            raise ValueError(f"Cannot specify '{self.grouping}' with '{self._shown_kind()}'.")

    def _shown_kind(self) -> str:
        return self.kind if " " < self.kind < "\x80" else f"\\x{ord(self.kind):x}"

    def unknown_kind(self) -> ValueError:
        return ValueError(
            f"Unknown format code '{self._shown_kind()}' for object of type '{self.type_name}'"
        )

    def pad(self, lead: str, body: str) -> str:
        """`lead` is the sign and prefix of a number."""
        margin = self.width - len(lead) - len(body)
        if self.align == "=":
            return lead + self.fill * margin + body
        left = 0 if self.align == "<" else margin if self.align == ">" else margin // 2
        return self.fill * left + lead + body + self.fill * (margin - left)

    def lay_out(self, negative: bool, prefix: str, digits: str, rest: str) -> str:
        lead = select(negative, "-", "" if self.sign == "-" else self.sign) + prefix
        if self.grouping and digits:
            group = 4 if self.kind in ("b", "o", "x", "X") else 3
            if self.fill == "0" and self.align == "=":
                room = self.width - len(lead) - len(rest)
                digits = digits.rjust(room - (room - 1) // (group + 1), "0")
            digits = _grouped(digits, group, self.grouping)
        return self.pad(lead, digits + rest)


def _grouped(digits: str, group: int, mark: str) -> str:
    exact = len(digits) if is_short(len(digits)) else 20
    tail = ""
    while len(digits) > group:
        if len(tail) > 2 * exact:
            return open_text("", "the groups of a huge number") + tail
        tail = mark + digits[-group:] + tail
        digits = digits[:-group]
    return digits + tail


def format_str(text: str, specification: str) -> str:
    spec = Spec(specification, "str", "s", "<")
    if spec.kind != "s":
        raise spec.unknown_kind()
    if spec.sign:
        what = "Space" if spec.sign == " " else "Sign"
        raise ValueError(f"{what} not allowed in string format specifier")
    if spec.drops_negative_zero:
        raise ValueError("Negative zero coercion (z) not allowed in string format specifier")
    if spec.alternate:
        raise ValueError("Alternate form (#) not allowed in string format specifier")
    if spec.align == "=":
        raise ValueError("'=' alignment not allowed in string format specifier")
    return spec.pad("", text[: spec.precision] if spec.precision >= 0 else text)


def digits_of(magnitude: int, kind: str) -> str:
    digits = int_digits(magnitude, _RADIX[kind])
    return as_str(as_bytes(digits).upper()) if kind == "X" else digits


def character(code: int) -> str:
    if (code < 0) | (code >= 0x110000):
        raise OverflowError("%c arg not in range(0x110000)")
    return chr(code)


def format_int(number: int, specification: str) -> str:
    spec = Spec(specification, type(number).__name__, "d", ">")
    if spec.kind in _FLOAT_KINDS:
        return _lay_out_float(float(number), spec)
    if spec.kind != "c" and spec.kind not in _RADIX:
        raise spec.unknown_kind()
    if spec.precision >= 0:
        raise ValueError("Precision not allowed in integer format specifier")
    if spec.drops_negative_zero:
        raise ValueError("Negative zero coercion (z) not allowed in integer format specifier")
    if spec.kind == "c":
        if spec.sign or spec.alternate:
            what = "Sign" if spec.sign else "Alternate form (#)"
            raise ValueError(f"{what} not allowed with integer format specifier 'c'")
        if (number < -(2**63)) | (number >= 2**63):
            raise OverflowError("Python int too large to convert to C long")
        return spec.pad("", character(number))
    prefix = "0" + spec.kind if spec.alternate and _RADIX[spec.kind] != 10 else ""
    return spec.lay_out(number < 0, prefix, digits_of(abs(number), spec.kind), "")


def _float_text(number: float, spec: Spec) -> str:
    pattern = "%" + spec.alternate + ".*"
    precision = 6 if spec.precision < 0 else spec.precision
    if spec.kind == "%":
        return float_digits(number * 100, pattern + "f", precision) + "%"
    if spec.kind:
        return float_digits(number, pattern + ("g" if spec.kind == "n" else spec.kind), precision)
    if spec.precision < 0:
        text = repr(number)
        return text.replace("e", ".e") if spec.alternate and "." not in text else text
    # Like "g", but a whole number ends in ".0", which must fit within the precision.
    precision = max(precision, 1)
    scientific = float_digits(number, pattern + "e", precision - 1)
    mantissa, mark, exponent = scientific.partition("e")
    if mark and int(exponent) == precision - 1:
        if "." in mantissa and not spec.alternate:
            mantissa = mantissa.rstrip("0").rstrip(".")
        return mantissa + mark + exponent
    text = float_digits(number, pattern + "g", precision)
    return text + ".0" if text.lstrip("-").isdigit() else text


def _lay_out_float(number: float, spec: Spec) -> str:
    if spec.precision >= 2**31:
        raise ValueError("precision too big")
    if not is_constant_float(number):
        # Not its repr, which `float` and `Decimal` would read back as the very number.
        return spec.pad("", open_text("", "the text of a symbolic float"))
    text = _float_text(number, spec)
    negative = text.startswith("-")
    text = text.removeprefix("-")
    if spec.drops_negative_zero and not text.lower().partition("e")[0].strip("0.%"):
        negative = False
    rest = text.lstrip("0123456789")
    whole = text.removesuffix(rest)
    if spec.fraction_grouping and rest.startswith("."):
        suffix = rest[1:].lstrip("0123456789")
        fraction = rest[1:].removesuffix(suffix)
        rest = "." + _grouped(fraction[::-1], 3, spec.fraction_grouping)[::-1] + suffix
    return spec.lay_out(negative, "", whole, rest)


def format_float(number: float, specification: str) -> str:
    spec = Spec(specification, "float", "", ">")
    if spec.kind not in ("", "n", *_FLOAT_KINDS):
        raise spec.unknown_kind()
    return _lay_out_float(number, spec)


def format_value(value: Any, specification: str) -> str:
    kind: Any = type(value)
    if kind is str or kind is int or kind is bool or kind is float:
        if not specification:
            return str(value)
        if kind is str:
            return format_str(value, specification)
        return (format_float if kind is float else format_int)(value, specification)
    text = kind.__format__(value, specification)
    if not isinstance(text, str):
        raise TypeError(f"__format__ must return a str, not {type(text).__name__}")
    return text


def convert(value: Any, conversion: str) -> str:
    if conversion == "s":
        return str(value)
    if conversion == "r":
        return repr(value)
    if conversion == "a":
        return ascii(value)
    raise ValueError(f"Unknown conversion specifier {conversion}")


def format_field(value: Any, conversion: int, specification: str) -> str:
    """A field of an f-string."""
    if conversion:
        value = convert(value, chr(conversion))
    return as_str(format_value(value, specification))
