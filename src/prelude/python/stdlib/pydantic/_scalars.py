"""Converts a value to a type that has no parts. Each takes the value, and whether to be strict."""

from __future__ import annotations

from enum import Enum

from _native import unsupported
from stdlib.pydantic._problems import invalid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TRUE = ("1", "on", "t", "true", "y", "yes")
_FALSE = ("0", "off", "f", "false", "n", "no")


def _is_a(value: object, module: str, name: str) -> bool:
    """`isinstance`, with no import."""
    return any([(each.__module__, each.__name__) == (module, name) for each in type(value).__mro__])


def _refuse_number_like(value: object) -> None:
    if isinstance(value, Enum) or hasattr(type(value), "__float__"):
        unsupported(f"pydantic's conversion of a {type(value).__name__} is not modelled")


def has_no_surrogate(text: str) -> bool:
    return all((ord(letter) < 0xD800) | (ord(letter) > 0xDFFF) for letter in text)


def _text_in(value: Any, problem: str) -> str | None:
    if isinstance(value, str):
        if not has_no_surrogate(value):
            raise invalid("string_unicode", value)
        return str.__str__(value)
    if not isinstance(value, bytes):
        return None
    try:
        return value.decode()
    except UnicodeDecodeError:
        raise invalid(problem, value) from None


def to_bool(value: Any, strict: bool) -> bool:
    if isinstance(value, bool):
        return value
    if strict:
        raise invalid("bool_type", value)
    if (text := _text_in(value, "bool_parsing")) is not None:
        if text.isascii() and text.lower() in _TRUE + _FALSE:
            return text.lower() in _TRUE
        raise invalid("bool_parsing", value)
    if not isinstance(value, (int, float)):
        _refuse_number_like(value)
    elif value in (0, 1):
        return bool(value == 1)
    elif -(2**63) <= value < 2**63 and value == int(value):
        raise invalid("bool_parsing", value)
    raise invalid("bool_type", value)


def _parse_int(text: str, value: object) -> int:
    whole, dot, fraction = text.strip().partition(".")
    if (
        whole.isascii()
        and whole == whole.strip()
        and (not dot or (fraction and not fraction.strip("0")))
    ):
        try:
            return int(whole)
        except ValueError:
            if whole.lstrip("+-").startswith("0") or whole.startswith("+-"):
                unsupported("pydantic's reading of this odd numeral is not modelled")
    raise invalid("int_parsing", value)


def to_int(value: Any, strict: bool) -> int:
    if isinstance(value, int) and not (strict and isinstance(value, bool)):
        return int.__int__(value)
    if strict:
        raise invalid("int_type", value)
    if (text := _text_in(value, "int_parsing")) is not None:
        return _parse_int(text, value)
    if not isinstance(value, float) and not _is_a(value, "decimal", "Decimal"):
        _refuse_number_like(value)
        raise invalid("int_type", value)
    if not _is_finite(value):
        raise invalid("finite_number", value)
    if value != int(value):
        raise invalid("int_from_float", value)
    if isinstance(value, float) and not -(2**63) < value < 2**63:
        raise invalid("int_parsing_size", value)
    return int(value)


def _is_finite(number: Any) -> bool:
    return bool(number - number == 0 if isinstance(number, float) else number.is_finite())


def to_float(value: Any, strict: bool) -> float:
    if not strict and (text := _text_in(value, "float_parsing")) is not None:
        try:
            if text.strip().isascii():
                return float(text)
        except ValueError:
            if "_" in text:
                unsupported("pydantic's reading of this odd numeral is not modelled")
        raise invalid("float_parsing", value)
    is_number = hasattr(type(value), "__float__") or hasattr(type(value), "__index__")
    if not is_number or (strict and isinstance(value, bool)):
        raise invalid("float_type", value)
    try:
        return float(value)
    except (OverflowError, TypeError, ValueError):
        raise invalid("float_type", value) from None


def to_str(value: Any, strict: bool) -> str:
    if isinstance(value, str):
        return str.__str__(value)
    if not strict and isinstance(value, (bytes, bytearray)):
        return _text_in(bytes(value), "string_unicode") or ""
    if not strict and isinstance(value, Enum):
        return str(value.value)
    raise invalid("string_type", value)


def to_bytes(value: Any, strict: bool) -> bytes:
    if isinstance(value, bytes):
        return value
    if strict or not isinstance(value, (str, bytearray)):
        raise invalid("bytes_type", value)
    return bytes(value) if isinstance(value, bytearray) else (_text_in(value, "") or "").encode()


def to_decimal(value: Any, strict: bool) -> Any:
    from decimal import Decimal, InvalidOperation

    if isinstance(value, Decimal):
        return value
    if strict:
        raise invalid("is_instance_of", value, **{"class": "Decimal"})
    if isinstance(value, bool) or not isinstance(value, (int, float, str)):
        if isinstance(value, tuple):
            unsupported("pydantic's conversion of a tuple to a Decimal is not modelled")
        raise invalid("decimal_type", value)
    try:
        return Decimal(str(value) if isinstance(value, float) else value)
    except InvalidOperation:
        raise invalid("decimal_parsing", value) from None


def to_uuid(value: Any, strict: bool) -> Any:
    from uuid import UUID

    if isinstance(value, UUID):
        return value
    if strict or not isinstance(value, (str, bytes)):
        raise invalid("is_instance_of" if strict else "uuid_type", value)
    if isinstance(value, str) and len(value) not in (32, 36, 38, 45):
        raise invalid("uuid_parsing", value)
    digits = value.replace("-", "") if isinstance(value, str) else ""
    is_usual = len(value) == 32 or (len(value) == 36 and value[8:24:5] == "----")
    if not is_usual or len(digits) != 32:
        unsupported("pydantic's reading of a UUID in this form is not modelled")
    if not all(digit in "0123456789abcdefABCDEF" for digit in digits):
        raise invalid("uuid_parsing", value)
    return UUID(digits)


def to_path(value: Any, strict: bool) -> Any:
    from pathlib import Path

    if isinstance(value, Path):
        return value
    if strict or not isinstance(value, str):
        raise invalid("is_instance_of" if strict else "path_type", value)
    return Path(value)


CONVERTERS = {
    "builtins.bool": to_bool,
    "builtins.bytes": to_bytes,
    "builtins.float": to_float,
    "builtins.int": to_int,
    "builtins.str": to_str,
    "decimal.Decimal": to_decimal,
    "pathlib.Path": to_path,
    "pathlib._local.Path": to_path,
    "uuid.UUID": to_uuid,
}
