"""A loader compiles the source, and neither reads nor writes a cache."""

import sys
from importlib import _bootstrap, _bootstrap_external
from typing import Any


def _get_code(self: Any, fullname: str) -> Any:
    path = self.get_filename(fullname)
    return self.source_to_code(self.get_data(path), path)


vars(_bootstrap_external).update(_bootstrap=_bootstrap)
vars(_bootstrap_external)["SourceLoader"].get_code = _get_code

# The import statement needs no hook for folders, but `pkgutil` and `PathFinder` ask for one.
_names = vars(_bootstrap_external)
_source_files = (_names["SourceFileLoader"], _names["SOURCE_SUFFIXES"])
sys.path_hooks.append(_names["FileFinder"].path_hook(_source_files))
