"""A package's data and its modules are the files in its folder."""

import importlib
import os
import pkgutil

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_from_hooks = pkgutil.get_importer


def get_importer(path_item: Any) -> Any:
    """`sys.path_hooks` has only what programs add to it, and not CPython's own."""
    importer = _from_hooks(path_item)
    if importer is not None or not os.path.isdir(path_item or "."):
        return importer
    from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader

    return FileFinder(os.fsdecode(path_item), (SourceFileLoader, SOURCE_SUFFIXES))


def get_data(package: str, resource: str) -> bytes | None:
    file = getattr(importlib.import_module(package), "__file__", None)
    if file is None:
        return None
    with open(os.path.join(os.path.dirname(file), resource), "rb") as stream:
        return stream.read()


pkgutil.get_data = get_data
pkgutil.get_importer = get_importer
