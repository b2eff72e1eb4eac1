"""Text in a fixed form, which a parser can read without a fork at each letter."""

from __future__ import annotations

_CLASSES = {"#": ("09",), "x": ("09", "af"), "?": ("  ", "TT")}


def _fits(letter: str, mark: str) -> bool:
    fits = False
    for ends in _CLASSES.get(mark, (mark + mark,)):
        fits |= (letter >= ends[0]) & (letter <= ends[1])
    return fits


def form_of(text: str, forms: tuple[str, ...]) -> str | None:
    """The first that the text has. `#` is a digit, `x` a hexadecimal one, `?` a space or a `T`."""
    for form in forms:
        if len(text) == len(form):
            fits = True
            for letter, mark in zip(text[: len(form)], form):
                fits &= _fits(letter, mark)
            if fits:
                return form
    return None
