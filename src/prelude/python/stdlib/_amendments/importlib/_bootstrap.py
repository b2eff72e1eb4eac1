"""Gives the module what CPython hands it at start-up, and lets it ask the engine's own finder."""

import _imp
import _thread
import _warnings
import _weakref
import sys
from importlib import _bootstrap, _bootstrap_external
from typing import Any

from _native import locate_module
from stdlib.importlib import _make_spec


def _find_spec(name: str, path: Any, target: Any = None) -> Any:
    """In the order of the import statement: the folders first, and then the program's finders."""
    found = locate_module(name, path)
    if found is not None:
        return _make_spec(name, *found)
    for finder in sys.meta_path:
        if (spec := finder.find_spec(name, path, target)) is not None:
            return spec
    return None


vars(_bootstrap).update(
    sys=sys,
    _imp=_imp,
    _thread=_thread,
    _warnings=_warnings,
    _weakref=_weakref,
    _bootstrap_external=_bootstrap_external,
    _find_spec=_find_spec,
)
