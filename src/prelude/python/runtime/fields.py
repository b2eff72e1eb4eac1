"""The replacement fields of `str.format`."""

from __future__ import annotations

from _native import find_any
from runtime.formatting import convert, format_value, take_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _as_key(name: str) -> int | str:
    """A number if it is all digits."""
    number, rest = take_number(name)
    return name if rest or not name else number


def _end_of_name(template: str, start: int) -> int:
    at = find_any(template, "{}:![", start)
    while template.startswith("[", at):
        at = find_any(template, "{}:![", find_any(template, "]", at))
    if at == len(template):
        raise ValueError("expected '}' before end of string")
    if template[at] == "{":
        raise ValueError("unexpected '{' in field name")
    return at


def _end_of_spec(template: str, start: int) -> int:
    depth = 1
    at = start - 1
    while depth > 0:
        at = find_any(template, "{}", at + 1)
        if at == len(template):
            raise ValueError("unmatched '{' in format spec")
        depth += 1 if template[at] == "{" else -1
    return at


def _read_field(template: str, start: int) -> tuple[str, str, str, int]:
    """The name, conversion and specification of a field, and where its closing brace is."""
    at = _end_of_name(template, start)
    name = template[start:at]
    conversion = ""
    if template[at] == "!":
        if at + 1 == len(template):
            raise ValueError("end of string while looking for conversion specifier")
        conversion = template[at + 1].strip("\0")
        at += 2
        if at < len(template) and template[at] not in ":}":
            raise ValueError("expected ':' after conversion specifier")
    if template.startswith("}", at):
        return name, conversion, "", at
    end = _end_of_spec(template, min(at + 1, len(template)))
    return name, conversion, template[at + 1 : end], end


def read_template(template: str) -> Iterator[tuple[str, str | None, str, str]]:
    """Each stretch of text, with the name, specification and conversion of the field after it."""
    start = 0
    while (at := find_any(template, "{}", start)) < len(template):
        brace = template[at]
        if template.startswith(brace, at + 1):
            yield template[start : at + 1], None, "", ""
            start = at + 2
            continue
        if brace == "}" or at + 1 == len(template):
            raise ValueError(f"Single '{brace}' encountered in format string")
        name, conversion, spec, end = _read_field(template, at + 1)
        yield template[start:at], name, spec, conversion
        start = end + 1
    if start < len(template):
        yield template[start:], None, "", ""


def _read_path(path: str) -> Iterator[tuple[bool, Any]]:
    while path:
        if path[0] not in ".[":
            raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
        is_attribute = path[0] == "."
        end = find_any(path, ".[" if is_attribute else "]", 1)
        if not is_attribute and end == len(path):
            raise ValueError("Missing ']' in format string")
        name = path[1:end]
        if not name:
            raise ValueError("Empty attribute in format string")
        yield is_attribute, name if is_attribute else _as_key(name)
        path = path[end if is_attribute else end + 1 :]


def read_name(name: str) -> tuple[int | str, Iterator[tuple[bool, Any]]]:
    """The argument that `a.b[0]` starts from; and for each step whether it takes an attribute."""
    end = find_any(name, ".[", 0)
    return _as_key(name[:end]), _read_path(name[end:])


class Filler:
    """One call of `format`, or of `format_map`, which has no positional arguments."""

    def __init__(self, positional: tuple[Any, ...] | None, named: Any) -> None:
        self.positional = positional
        self.named = named
        self.automatic = 0  # how many fields had no name
        self.is_manual = False

    def fill(self, template: str, depth: int = 0) -> str:
        if depth == 2:
            raise ValueError("Max string recursion exceeded")
        pieces = []
        for literal, name, spec, conversion in read_template(template):
            pieces.append(literal)
            if name is None:
                continue
            value = self._look_up(name)
            if conversion:
                value = convert(value, conversion)
            pieces.append(format_value(value, self.fill(spec, depth + 1) if "{" in spec else spec))
        return "".join(pieces)

    def _look_up(self, name: str) -> Any:
        first, path = read_name(name)
        value = self._argument(first)
        for is_attribute, key in path:
            value = getattr(value, key) if is_attribute else value[key]
        return value

    def _argument(self, key: int | str) -> Any:
        if isinstance(key, str) and key:
            return self.named[key]
        number = self._position(key if isinstance(key, int) else -1)
        if self.positional is None:
            raise ValueError("Format string contains positional fields")
        if number >= len(self.positional):
            raise IndexError(f"Replacement index {number} out of range for positional args tuple")
        return self.positional[number]

    def _position(self, given: int) -> int:
        manual, automatic = "manual field specification", "automatic field numbering"
        if given >= 0:
            if self.automatic:
                raise ValueError(f"cannot switch from {automatic} to {manual}")
            self.is_manual = True
            return given
        if self.is_manual:
            raise ValueError(f"cannot switch from {manual} to {automatic}")
        self.automatic += 1
        return self.automatic - 1
