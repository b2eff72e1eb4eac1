"""Temporary names are new and constant, so that making one is no choice."""

import tempfile
from collections.abc import Iterator

from stdlib._world.files import FRESH


class _Names:
    def __init__(self) -> None:
        self._count = 0

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        self._count += 1
        return f"{FRESH}{self._count}"


_names = _Names()
vars(tempfile).update(_get_candidate_names=lambda: _names, _get_default_tempdir=lambda: "/tmp")
