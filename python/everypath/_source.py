"""A target that is given as text."""

from typing import NamedTuple


class Source(NamedTuple):
    """Program text. The suffix of `file` chooses the language."""

    text: str
    function: str | None = None
    file: str = "snippet.py"
