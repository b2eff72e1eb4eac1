"""Finds the metadata of distributions without reading anything else in their folders."""

from collections.abc import Iterator
from importlib import metadata
from typing import Any

from _native import shipped_names

_finder: Any = metadata.MetadataPathFinder()
_parsed_version: Any = vars(metadata.Distribution)["version"].fget


def _children(self: Any) -> list[str]:
    return [*shipped_names(self.root, ".dist-info"), *shipped_names(self.root, ".egg-info")]


def _resolvers() -> Iterator[Any]:
    return iter([_finder.find_distributions])


def _version(self: Any) -> Any:
    """Many imports ask for it, and need not pay for parsing a whole message."""
    head = (self.read_text("METADATA") or "").partition("\n\n")[0]
    _, found, rest = head.partition("\nVersion: ")
    return rest.partition("\n")[0] if found else _parsed_version(self)


_folder: Any = vars(metadata)["FastPath"]
_folder.children, _folder.mtime = _children, 0
_distribution: Any = metadata.Distribution
_distribution._discover_resolvers = staticmethod(_resolvers)
_distribution.version = property(_version)
