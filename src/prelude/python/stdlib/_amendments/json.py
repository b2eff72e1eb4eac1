"""`loads` runs backwards: a symbolic text is malformed, or holds any value, which is built on use.

What `dumps` has just made of a symbolic value is read back as that value.
"""

from __future__ import annotations

import json
from functools import update_wrapper

from _native import (
    assume,
    has_one_source,
    is_constant_text,
    is_same_text,
    is_short,
    open_json,
    open_text,
    recall,
    remember,
    suggest_text,
)
from runtime.octets import open_below

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_json: Any = json
_loads, _dumps = _json.loads, _json.dumps
_LAYOUTS = ("indent", "ensure_ascii", "allow_nan", "default")  # these change no value
_WHAT = "a fault in a symbolic JSON text"
_UNKNOWN = object()


def _reloaded(value: Any) -> Any:
    """What comes back for a value that `dumps` has accepted, or `_UNKNOWN`."""
    kind = type(value)
    if kind is str:
        # Two surrogates may come back as one character.
        is_safe = all((letter < "\ud800") | (letter > "\udbff") for letter in value)
        return value if is_safe else _UNKNOWN
    if value is None or kind in (int, float, bool):
        return value
    if kind not in (list, tuple, dict):
        return _UNKNOWN
    if kind is not dict and not is_short(len(value)):
        return list(value) if all(type(item) in (int, bool) for item in value) else _UNKNOWN
    if not is_short(len(value)):
        return _UNKNOWN
    items = [_reloaded(item) for item in (value.values() if kind is dict else value)]
    keys = (
        [str(key) if type(key) is int else _reloaded(key) for key in value] if kind is dict else []
    )
    if any([item is _UNKNOWN for item in items]) or any([type(key) is not str for key in keys]):
        return _UNKNOWN
    return dict(zip(keys, items)) if kind is dict else items


def dumps(obj: Any, **options: Any) -> Any:
    text = _dumps(obj, **options)
    is_symbolic = type(text) is str and not is_constant_text(text)
    if (
        is_symbolic
        and all([name in _LAYOUTS for name in options])
        and options.get("indent") in (None, 2, 4)
    ):
        remember("json", (text, _reloaded(obj)))
    return text


def _malformed(text: str | bytes) -> ValueError:
    if type(text) is bytes and open_below(2, _WHAT):
        suggest_text(text, "\xff")
        return UnicodeDecodeError("utf-8", text, 0, 1, open_text("", _WHAT))
    # Its constructor would count the lines.
    error: Any = json.JSONDecodeError.__new__(json.JSONDecodeError)
    error.args, error.msg = (open_text("", _WHAT),), open_text("", _WHAT)
    error.doc = text if type(text) is str else open_text("", _WHAT)
    error.pos = open_below(len(error.doc) + 1, _WHAT)
    error.lineno, error.colno = [1 + open_below(error.pos + 1, _WHAT) for _ in range(2)]
    return error  # type: ignore[no-any-return]


def loads(s: Any, **options: Any) -> Any:
    is_plain = type(s) in (str, bytes) and all([value is None for value in options.values()])
    if not is_plain or is_constant_text(s):
        return _loads(s, **options)
    _loads("0", **options)  # it refuses an option that it does not know
    text, value = recall("json") or (None, _UNKNOWN)
    if (
        is_same_text(s, text)
        and value is not _UNKNOWN
        and (copy := _reloaded(value)) is not _UNKNOWN
    ):
        return copy
    if is_short(len(s)) and not has_one_source(s):
        return _loads(s)
    if open_below(2, _WHAT):
        raise _malformed(s)
    assume(len(s) > 0)
    holder = open_json()
    suggest_text(s, holder)
    return holder[0]


_json.dumps, _json.loads = update_wrapper(dumps, _dumps), update_wrapper(loads, _loads)
