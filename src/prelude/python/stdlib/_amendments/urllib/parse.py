"""`urlsplit` runs backwards: a symbolic URL is refused, or has any parts that a URL can have."""

from __future__ import annotations

from urllib import parse

from _native import (
    define,
    has_one_source,
    is_constant_text,
    is_same_text,
    is_short,
    open_text,
    recall,
    remember,
    suggest_text,
)
from runtime.octets import open_below

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_parse: Any = parse
# From 3.14 on, the public functions share a private one, which gives None for a missing part.
_GIVES_NONE = "_urlsplit" in vars(parse)
_NAME = "_urlsplit" if _GIVES_NONE else "urlsplit"
_split = getattr(parse, _NAME)
_PORTS = 2**16
_WHAT = "a part of a symbolic URL"


def _any_parts(url: str) -> list[str]:
    scheme, netloc, path, query, fragment = parts = [open_text("", _WHAT) for _ in range(5)]
    define(sum([len(part) for part in parts]) <= len(url))
    define((netloc == "") | (path == "") | path.startswith("/"))
    for usual in ("http", "https"):
        define((not url.startswith(usual + ":")) | (scheme == usual))
    head = scheme + ":"[: scheme != ""] + "//"[: 2 * (netloc != "")] + netloc
    suggest_text(url, head + path + "?"[: query != ""] + query + "#"[: fragment != ""] + fragment)
    return parts


def urlsplit(url: Any, *arguments: Any, **options: Any) -> Any:
    if type(url) is not str or is_constant_text(url):
        return _split(url, *arguments, **options)
    scheme, allow_fragments = (*arguments, *("", True)[len(arguments) :])[:2]
    is_usual = (
        not options and len(arguments) <= 2 and scheme in ("", None) and allow_fragments is True
    )
    if not is_usual or (is_short(len(url)) and not has_one_source(url)):
        return _split(url, *arguments, **options)
    if open_below(2, _WHAT):
        suggest_text(url, "//[")
        raise ValueError("Invalid IPv6 URL")
    parts = _any_parts(url)
    if not _GIVES_NONE:
        return _parse.SplitResult(*parts)
    may_be_missing = (not arguments or scheme is None, True, False, True, True)
    return tuple(
        [
            None if may and part == "" and open_below(2, _WHAT) else part
            for part, may in zip(parts, may_be_missing)
        ]
    )


def _address(netloc: str) -> tuple[str, int]:
    """Its host and its port, which is -1 if there is none, and past 65535 if it is malformed."""
    known = recall("addresses") or ()
    for other, address in known:
        if is_same_text(netloc, other):
            return address  # type: ignore[no-any-return]
    host, port = open_text("", _WHAT), open_below(_PORTS + 2, _WHAT) - 1
    define((len(netloc) > 0) | ((len(host) == 0) & (port < 0)))
    suggest_text(netloc, host + f":{abs(port)}"[: 6 * (port >= 0)])
    remember("addresses", (*known, (netloc, (host, port))))
    return host, port


def _is_open(netloc: object) -> bool:
    return type(netloc) is str and has_one_source(netloc)


def _hostname(self: Any) -> Any:
    return _address(self.netloc)[0] or None if _is_open(self.netloc) else _real_hostname(self)


def _port(self: Any) -> Any:
    if not _is_open(self.netloc):
        return _real_port(self)
    port = _address(self.netloc)[1]
    if port >= _PORTS:
        raise ValueError("Port out of range 0-65535")
    return None if port < 0 else port


_Result = _parse._NetlocResultMixinBase
_real_hostname, _real_port = _Result.hostname.fget, _Result.port.fget
_Result.hostname, _Result.port = property(_hostname), property(_port)
if not _GIVES_NONE:
    urlsplit.__module__ = parse.__name__
    for _name in ("cache_clear", "cache_info", "__wrapped__"):
        setattr(urlsplit, _name, getattr(_split, _name))
setattr(parse, _NAME, urlsplit)
