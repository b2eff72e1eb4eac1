#: check never_exponent => bug AssertionError
"""The kind of a conversion may come from the input."""


def never_exponent(kind: str) -> None:
    if len(kind) == 1 and kind in "eEfFgG":
        assert ("%" + kind) % 1.5 != "1.500000E+00"
