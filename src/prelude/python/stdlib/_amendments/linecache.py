"""A traceback shows the source that was imported.

A package's file is otherwise left open after the import, and no search gets through the decoding
of any bytes.
"""

from __future__ import annotations

import linecache

from _native import is_constant_text, rest_on, shipped_content, shipped_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_original = linecache.updatecache


def _is_untouched_source(name: Any) -> bool:
    if not (type(name) is str and is_constant_text(name) and name.endswith(".py")):
        return False
    if not name.startswith("/") or "/." in name or "//" in name or shipped_kind(name) is None:
        return False
    from stdlib._world import files

    entry = files.find(name)
    node = entry.node
    is_in_place = entry.shipped is not None and node is entry.first_node
    return is_in_place and node is not None and node.content.original is not None


def updatecache(filename: Any, module_globals: Any = None) -> list[str]:
    if not _is_untouched_source(filename):
        return _original(filename, module_globals)
    import io
    import tokenize

    rest_on("the source of a module is as it was imported")
    data = shipped_content(filename)
    encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
    text = data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    lines = [line + "\n" for line in text.removesuffix("\n").split("\n")] if text else []
    # An entry without a time is never checked against the file.
    linecache.cache[filename] = (len(data), None, lines, filename)
    return lines


linecache.updatecache = updatecache
