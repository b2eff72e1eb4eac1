"""A loader compiles the source, and neither reads nor writes a cache."""

from importlib import _bootstrap, _bootstrap_external
from typing import Any


def _get_code(self: Any, fullname: str) -> Any:
    path = self.get_filename(fullname)
    return self.source_to_code(self.get_data(path), path)


vars(_bootstrap_external).update(_bootstrap=_bootstrap)
vars(_bootstrap_external)["SourceLoader"].get_code = _get_code
