"""`re.match` and its like leave the cache of patterns alone on a symbolic path.

A call without side effects can stand in a quantifier, and two paths that made it can merge.
"""

from __future__ import annotations

import re

from _native import output_is_kept, regex_compile
from stdlib._sre import make_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_module: Any = re
_compile_through_cache = _module._compile


def _compile(pattern: Any, flags: Any) -> Any:
    is_plain = type(pattern) in (str, bytes) and type(flags) in (int, re.RegexFlag)
    compiled = regex_compile(pattern, int(flags)) if is_plain and not output_is_kept() else None
    if compiled is None:
        return _compile_through_cache(pattern, flags)
    made = make_pattern(pattern, *compiled)
    made._request = (pattern, flags)
    return made


def compile(pattern: Any, flags: Any = 0) -> Any:
    return _compile_through_cache(pattern, flags)


for _function in (_compile, compile):
    _function.__module__ = "re"
    _function.__doc__ = getattr(re, _function.__name__).__doc__
    setattr(re, _function.__name__, _function)
