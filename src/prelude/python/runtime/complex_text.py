"""Complex numbers as text, both ways."""

from __future__ import annotations

from _native import as_str, is_constant_number, open_text, sign_bit, trim_numeral
from runtime.formatting import Spec, format_float

_MALFORMED = "complex() arg is a malformed string"


def _number(numeral: str, text: str) -> float:
    try:
        if numeral == trim_numeral(numeral):
            return float(numeral)
    except ValueError:
        pass
    if "_" in text:
        raise ValueError(f"could not convert string to complex: {text!r}")
    raise ValueError(_MALFORMED)


def parse(text: str) -> tuple[float, float]:
    numeral = as_str(trim_numeral(text))
    if numeral.startswith("(") and numeral.endswith(")"):
        numeral = as_str(trim_numeral(numeral[1:-1]))
    if not numeral.endswith(("j", "J")):
        return _number(numeral, text), 0.0
    at = max(numeral.rfind("+"), numeral.rfind("-"), 0)
    if at > 0 and numeral[at - 1] in "eE":  # that was the sign of an exponent
        at = max(numeral.rfind("+", 0, at), numeral.rfind("-", 0, at), 0)
    real, imag = numeral[:at], numeral[at:-1]
    if imag in ("", "+", "-"):
        imag += "1"
    return _number(real, text) if at else 0.0, _number(imag, text)


def _part(number: float, spec: Spec, sign: str) -> str:
    precision = f".{spec.precision}" if spec.precision >= 0 else ""
    kind = spec.kind or ("g" if precision else "")
    options = spec.drops_negative_zero + spec.alternate + spec.grouping
    text = format_float(number, sign + options + precision + kind)
    if kind or not text.endswith(".0"):
        return text
    return text[:-1] if spec.alternate else text[:-2]


def formatted(parts: tuple[float, float], specification: str) -> str:
    spec = Spec(specification, "complex", "", ">")
    if spec.kind not in ("", "e", "E", "f", "F", "g", "G", "n"):
        raise spec.unknown_kind()
    if spec.fill == "0":
        raise ValueError("Zero padding is not allowed in complex format specifier")
    if spec.align == "=":
        raise ValueError("Alignment flag is not allowed in complex format specifier")
    real, imag = parts
    if not (is_constant_number(real) and is_constant_number(imag)):
        return open_text("", "the text of a complex number")
    if not spec.kind and real == 0 and not sign_bit(real):
        return spec.pad("", _part(imag, spec, spec.sign) + "j")
    text = _part(real, spec, spec.sign) + _part(imag, spec, "+") + "j"
    return spec.pad("", text if spec.kind else f"({text})")
