"""The fields of None, all of which `unittest.mock` reads for each mock without a spec."""

from runtime.versions import NONE_HAS_A_DOCSTRING


def __doc__(self: None, /) -> str | None:  # type: ignore[no-redef]
    return "The type of the None singleton." if NONE_HAS_A_DOCSTRING else None
