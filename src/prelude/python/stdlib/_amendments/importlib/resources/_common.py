"""A package's resources are the files in its folder."""

import pathlib
import sys
from typing import Any

_real: Any = sys.modules["importlib.resources._common"]
_through_loader = _real.from_package


def _from_package(package: Any) -> Any:
    file = getattr(package, "__file__", None)
    return _through_loader(package) if file is None else pathlib.Path(file).parent


_real.from_package = _from_package
