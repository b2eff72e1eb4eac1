from typing import Any

from runtime.printing import repr_of


def repr(obj: Any, /) -> str:
    return repr_of(obj)
