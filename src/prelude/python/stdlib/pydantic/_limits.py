"""Holds a converted value to its constraints. `given` is the value before its conversion."""

from __future__ import annotations

from _native import unsupported
from stdlib.pydantic._problems import invalid
from stdlib.pydantic._scalars import has_no_surrogate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OF_TEXT = ("strip_whitespace", "to_lower", "to_upper", "min_length", "max_length", "pattern")
# Rust does not take the four separators of ASCII for white space, as Python does.
_WHITE_SPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    [chr(code) for code in range(0x2000, 0x200B)]
)


def prepared(limits: dict[str, Any]) -> dict[str, Any]:
    pattern = limits.get("pattern")
    if not isinstance(pattern, str):
        return limits
    import re

    # In Rust, `$` does not match before a last newline.
    strict = re.sub(r"(\\.|\[(?:\\.|[^]])*\])|\$", lambda found: found[1] or r"\Z", pattern)
    return limits | {
        "pattern": re.compile(pattern if "(?m" in pattern else strict),
        "shown": pattern,
    }


def limited(value: Any, given: Any, limits: dict[str, Any]) -> Any:
    if isinstance(value, str):
        return _limited_text(value, given, limits)
    if isinstance(value, (bytes, list, tuple, set, frozenset, dict)):
        _check_length(value, given, limits, "bytes_" if isinstance(value, bytes) else "")
    elif value is not None:
        _check_number(value, given, limits)
    return value


def _check_length(value: Any, given: Any, limits: dict[str, Any], prefix: str) -> None:
    if "min_length" in limits and len(value) < limits["min_length"]:
        raise invalid(prefix + "too_short", given, min_length=limits["min_length"])
    if "max_length" in limits and len(value) > limits["max_length"]:
        raise invalid(prefix + "too_long", given, max_length=limits["max_length"])


def _limited_text(text: str, given: Any, limits: dict[str, Any]) -> str:
    if not any([name in limits for name in _OF_TEXT]):
        return text
    if limits.get("strip_whitespace"):
        text = text.strip(_WHITE_SPACE)
    if not has_no_surrogate(text):
        raise invalid("string_unicode", given)
    _check_length(text, given, limits, "string_")
    if (pattern := limits.get("pattern")) is not None and pattern.search(text) is None:
        raise invalid(
            "string_pattern_mismatch", given, pattern=limits.get("shown", pattern.pattern)
        )
    return (
        text.lower() if limits.get("to_lower") else text.upper() if limits.get("to_upper") else text
    )


def _check_digits(number: Any, given: Any, limits: dict[str, Any]) -> None:
    _, digits, exponent = number.normalize().as_tuple()
    places = max(-exponent, 0)
    total = max(len(digits) + max(exponent, 0), places)
    most, most_places = limits.get("max_digits"), limits.get("decimal_places")
    if most is not None and total > most:
        raise invalid("decimal_max_digits", given, max_digits=most)
    if most_places is not None and places > most_places:
        raise invalid("decimal_max_places", given, decimal_places=most_places)
    if most is not None and most_places is not None and total - places > most - most_places:
        raise invalid("decimal_whole_digits", given, whole_digits=most - most_places)


def _check_number(number: Any, given: Any, limits: dict[str, Any]) -> None:
    is_decimal = type(number).__name__ == "Decimal"
    if is_decimal and not limits.get("allow_inf_nan") and not number.is_finite():
        raise invalid("finite_number", given)
    if isinstance(number, float) and limits.get("allow_inf_nan") is False and number - number != 0:
        raise invalid("finite_number", given)
    if is_decimal and ("max_digits" in limits or "decimal_places" in limits):
        _check_digits(number, given, limits)
    if "multiple_of" in limits:
        if isinstance(number, float):
            unsupported("multiple_of for a float is not modelled")
        if number % limits["multiple_of"] != 0:
            raise invalid("multiple_of", given, multiple_of=limits["multiple_of"])
    if "le" in limits and not number <= limits["le"]:
        raise invalid("less_than_equal", given, le=limits["le"])
    if "lt" in limits and not number < limits["lt"]:
        raise invalid("less_than", given, lt=limits["lt"])
    if "ge" in limits and not number >= limits["ge"]:
        raise invalid("greater_than_equal", given, ge=limits["ge"])
    if "gt" in limits and not number > limits["gt"]:
        raise invalid("greater_than", given, gt=limits["gt"])
