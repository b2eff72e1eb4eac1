"""`template % values`."""

from __future__ import annotations

from _native import as_bytes, as_str, find_any, float_digits, select, special, type_name
from runtime.formatting import as_float_kind, character, convert, digits_of
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Values:
    """The right operand, handed out one value at a time."""

    def __init__(self, given: Any, is_for_bytes: bool) -> None:
        self.is_for_bytes = is_for_bytes
        self.left = given if isinstance(given, tuple) else (given,)
        self.taken = 0
        plain = (tuple, str, bytes, bytearray) if is_for_bytes else (tuple, str)
        is_mapping = not isinstance(given, plain) and special(given, "__getitem__") is not None
        self.mapping = given if is_mapping else None

    def take(self) -> Any:
        if self.taken >= len(self.left):
            raise TypeError("not enough arguments for format string")
        self.taken += 1
        return self.left[self.taken - 1]

    def take_key(self, text: str) -> str:
        """Makes what `(key)` names the next value, and returns the text after it."""
        if self.mapping is None:
            raise TypeError("format requires a mapping")
        end, depth = 0, 1
        while depth > 0:
            end = find_any(text, "()", end + 1)
            if end == len(text):
                raise ValueError("incomplete format key")
            depth += 1 if text[end] == "(" else -1
        self.left = (self.mapping[as_bytes(text[1:end]) if self.is_for_bytes else text[1:end]],)
        self.taken = 0
        return text[end + 1 :]

    def take_number(self, text: str, what: str, limit: int) -> tuple[int, str]:
        """A width or precision, which is 0 if it is left out, and the text after it."""
        if text.startswith("*"):
            number = self.take()
            if not isinstance(number, int):
                raise TypeError("* wants int")
            if not -limit <= number < limit:
                target = "ssize_t" if what == "width" else "int"
                raise OverflowError(f"Python int too large to convert to C {target}")
            return number, text[1:]
        rest = text.lstrip("0123456789")
        number = int("0" + text[: len(text) - len(rest)])
        if number >= limit:
            raise ValueError(f"{what} too big")
        return number, rest


def _as_int(value: Any, kind: str) -> int:
    if isinstance(value, int):
        return to_index(value)
    if kind in "diu" and hasattr(type(value), "__int__"):
        return int(value)
    if hasattr(type(value), "__index__"):
        return to_index(value)
    wanted = "a real number" if kind in "diu" else "an integer"
    raise TypeError(f"%{kind} format: {wanted} is required, not {type(value).__name__}")


def _is_real(value: Any) -> bool:
    return hasattr(type(value), "__float__") or hasattr(type(value), "__index__")


def _as_float(value: Any) -> float:
    if isinstance(value, float):
        return float.__float__(value)
    if _is_real(value):
        return float(value)
    raise TypeError(f"must be real number, not {type(value).__name__}")


def _as_character(value: Any) -> str:
    if isinstance(value, str) and len(value) == 1:
        return value
    if not hasattr(type(value), "__index__"):
        raise TypeError("%c requires int or char")
    return character(to_index(value))


def _as_bytes(value: Any) -> str:
    from runtime.buffers import copy_of

    is_plain = isinstance(value, (bytes, bytearray)) or not hasattr(type(value), "__bytes__")
    content = copy_of(value) if is_plain else bytes(value)
    if content is None:
        raise TypeError(
            "%b requires a bytes-like object, or an object that implements __bytes__, "
            f"not '{type_name(value)}'"
        )
    return as_str(content)


def _as_byte(value: Any) -> str:
    if isinstance(value, (bytes, bytearray)) and len(value) == 1:
        return chr(value[0])
    if not hasattr(type(value), "__index__"):
        raise TypeError("%c requires an integer in range(256) or a single byte")
    code = to_index(value)
    if (code < 0) | (code > 255):
        raise OverflowError("%c arg not in range(256)")
    return chr(code)


def _number(value: Any, kind: str, flags: str, precision: int | None) -> tuple[str, str]:
    """Its sign and prefix, and its digits."""
    prefix = ""
    if kind in "eEfFgG":
        pattern = ("%#.*" if "#" in flags else "%.*") + as_float_kind(kind)
        text = float_digits(_as_float(value), pattern, 6 if precision is None else precision)
        negative, digits = text.startswith("-"), text.removeprefix("-")
    else:
        number = _as_int(value, kind)
        negative = number < 0
        digits = digits_of(abs(number), "d" if kind in "iu" else kind).rjust(precision or 0, "0")
        if "#" in flags and kind in "oxX":
            prefix = "0" + kind
    plus = "+" if "+" in flags else " " if " " in flags else ""
    return select(negative, "-", plus) + prefix, digits


def _directive(text: str, values: _Values, size: int) -> tuple[str, str]:
    """What the directive after a `%` gives, and the text that follows it."""
    if text.startswith("("):
        text = values.take_key(text)
    rest = text.lstrip("-+ #0")
    flags = text[: len(text) - len(rest)]
    width, rest = values.take_number(rest, "width", 2**63)
    if width < 0:
        flags, width = flags + "-", -width
    precision = None
    if rest.startswith("."):
        precision, rest = values.take_number(rest[1:], "precision", 2**31)
        precision = max(precision, 0)
    if rest.startswith(("h", "l", "L")):
        rest = rest[1:]
    if not rest:
        raise ValueError("incomplete format")
    kind, value = rest[0], values.take()
    if values.is_for_bytes and kind in "sb":
        field = _as_bytes(value)[:precision]
    elif kind in "sra":
        field = as_str(convert(value, "a" if values.is_for_bytes else kind))[:precision]
    elif kind == "c":
        field = _as_byte(value) if values.is_for_bytes else _as_character(value)
    elif kind in "diuoxXeEfFgG":
        if values.is_for_bytes and kind in "eEfFgG" and not _is_real(value):
            raise TypeError(f"float argument required, not {type_name(value)}")
        lead, digits = _number(value, kind, flags, precision)
        pads_with_zeros = "0" in flags and "-" not in flags
        field = lead + (digits.rjust(width - len(lead), "0") if pads_with_zeros else digits)
    else:
        shown = kind if " " <= kind <= "~" else "?"
        place = size - len(rest)
        raise ValueError(
            f"unsupported format character '{shown}' ({ord(kind):#x}) at index {place}"
        )
    return field.ljust(width) if "-" in flags else field.rjust(width), rest[1:]


def interpolate(template: str | bytes, given: Any) -> str | bytes:
    values = _Values(given, isinstance(template, bytes))
    pieces = []
    rest = as_str(template)
    while "%" in rest:
        literal, _, rest = rest.partition("%")
        if rest.startswith("%"):
            field, rest = "%", rest[1:]
        else:
            field, rest = _directive(rest, values, len(template))
        pieces += [literal, field]
    if values.taken < len(values.left) and values.mapping is None:
        kind = "bytes" if values.is_for_bytes else "string"
        raise TypeError(f"not all arguments converted during {kind} formatting")
    text = "".join(pieces) + rest
    return as_bytes(text) if values.is_for_bytes else text
