"""What `int` and `float` make of a str or bytes."""

from _native import (
    as_str,
    is_constant_text,
    nearest_float,
    printed_number,
    read_int,
    select,
    trim_numeral,
)


def parse_int(text: str | bytes, base: int) -> int:
    if (base != 0) & ((base < 2) | (base > 36)):
        raise ValueError("int() base must be >= 2 and <= 36, or 0")
    number = read_int(text, base)
    if number is None:
        raise ValueError(f"invalid literal for int() with base {base}: {repr(text)[:200]}")
    return number


def _is_digit_run(text: str) -> bool:
    """Whether it is empty, or digits with single underscores between them."""
    return (text == "") | (
        text.replace("_", "0").isdecimal()
        & ("__" not in text)
        & (not text.startswith("_"))
        & (not text.endswith("_"))
    )


def _spells(text: str, word: str) -> bool:
    spelled = len(text) == len(word)
    for at in range(len(word)):
        spelled &= text.startswith((word[at], word[at].upper()), at)
    return spelled


def _unsigned(text: str) -> str:
    return text[text.startswith(("+", "-")) :]


def _magnitude(numeral: str) -> float | None:
    if not is_constant_text(numeral) or numeral.isalpha():
        if _spells(numeral, "inf") | _spells(numeral, "infinity"):
            return 1e999
        if _spells(numeral, "nan"):
            return abs(1e999 - 1e999)
    mantissa, mark, exponent = numeral.replace("E", "e").partition("e")
    whole, _, fraction = mantissa.partition(".")
    exponent = _unsigned(exponent)
    has_digits = (len(whole) + len(fraction) > 0) & ((mark == "") | (exponent != ""))
    if has_digits & _is_digit_run(whole) & _is_digit_run(fraction) & _is_digit_run(exponent):
        return nearest_float(numeral)
    return None


def parse_float(text: str | bytes) -> float:
    if type(text) is str and isinstance(printed := printed_number(text), float):
        return printed
    numeral = as_str(trim_numeral(text))
    magnitude = _magnitude(_unsigned(numeral)) if isinstance(text, str) or text.isascii() else None
    if magnitude is None:
        raise ValueError(f"could not convert string to float: {text!r}")
    return select(numeral.startswith("-"), -magnitude, magnitude)  # type: ignore[no-any-return]
