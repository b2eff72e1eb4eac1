"""Common strings, `capwords` and `Template`."""

from __future__ import annotations

from _native import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

whitespace = " \t\n\r\v\f"
ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = digits + "abcdefABCDEF"
octdigits = digits[:8]
punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join([str.capitalize(word) for word in s.split(sep)])


def _placeholder(text: str) -> tuple[str, int]:
    """The name that follows a `$`, or nothing if it is malformed, and how many letters it takes."""
    braced = text.startswith("{")
    inside = text[braced:]
    after = inside.lstrip(ascii_letters + digits + "_")
    name = inside[: len(inside) - len(after)]
    if not name or name[0] in digits or (braced and not after.startswith("}")):
        return "", 0
    return name, len(name) + 2 * braced


def _bad_placeholder(read: str) -> ValueError:
    lines = read.splitlines(keepends=True)
    return ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")


class Template:
    def __init__(self, template: str) -> None:
        if type(self) is not Template:
            unsupported("subclasses of string.Template are not modelled")
        self.template = template

    def substitute(self, mapping: Any = ..., /, **named: Any) -> str:
        return self._fill(mapping, named, strict=True)

    def safe_substitute(self, mapping: Any = ..., /, **named: Any) -> str:
        return self._fill(mapping, named, strict=False)

    def _fill(self, mapping: Any, named: dict[str, Any], strict: bool) -> str:
        if not isinstance(self.template, str):
            raise TypeError("expected string or bytes-like object")
        filled, mark, rest = self.template.partition("$")
        while mark:
            name, taken = _placeholder(rest)
            field = "$" + rest[:taken]
            if rest.startswith("$"):
                taken = 1
            elif name:
                try:
                    field = str(named[name] if name in named or mapping is ... else mapping[name])
                except KeyError:
                    if strict:
                        raise
            elif strict:
                raise _bad_placeholder(self.template.removesuffix(rest))
            literal, mark, rest = rest[taken:].partition("$")
            filled += field + literal
        return filled
