"""A package's data are the files in its folder."""

import importlib
import os
import pkgutil


def get_data(package: str, resource: str) -> bytes | None:
    file = getattr(importlib.import_module(package), "__file__", None)
    if file is None:
        return None
    with open(os.path.join(os.path.dirname(file), resource), "rb") as stream:
        return stream.read()


pkgutil.get_data = get_data
