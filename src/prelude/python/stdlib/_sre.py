"""`_sre`: the patterns and matches of `re`. `native/sre` does the matching."""

from __future__ import annotations

from _native import (
    alias,
    importer,
    is_short,
    make_instance,
    open_pieces,
    regex_find,
    regex_find_all,
    regex_group,
    regex_open_findings,
    regex_open_substitution,
    regex_replace_letters,
    regex_split,
    select,
    type_name,
    unsupported,
)
from runtime.buffers import is_buffer, to_bytes
from runtime.sequences import to_count, to_index
from runtime.versions import PATTERNS_HAVE_PREFIXMATCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

    Slots = tuple[int, ...]

CODESIZE = 4
MAXREPEAT = 2**32 - 1
MAXGROUPS = 2**30 - 1

_MATCH, _FULL_MATCH, _SEARCH = range(3)
# So many matches in a text without a bound are told apart. The rest are left open, so that a proof
# has an end.
_EXACT_MATCHES = 2
_FLAG_NAMES = (
    (2, "IGNORECASE"),
    (4, "LOCALE"),
    (8, "MULTILINE"),
    (16, "DOTALL"),
    (32, "UNICODE"),
    (64, "VERBOSE"),
    (256, "ASCII"),
)
_UNICODE = 32


# What the project has compiled on import. Inputs of these types are drawn from it.
_project_patterns: list[Any] = []


def getcodesize() -> int:
    return CODESIZE


def make_pattern(source: Any, program: object, flags: int, names: tuple[str | None, ...]) -> Any:
    """`names` has one for each group, and None for the whole match."""
    pattern = make_instance(Pattern)
    pattern._source = source
    pattern._kind = None if source is None else str if isinstance(source, str) else bytes
    pattern._program = program
    pattern._flags = flags
    pattern._names = names
    pattern._request = None
    pattern._is_guess = False
    if source and importer() == "project":
        _project_patterns.append(pattern)
    return pattern


def _clamp(index: int, size: int) -> int:
    return select(index < 0, 0, select(index > size, size, index))  # type: ignore[no-any-return]


def _refuse_instance(cls: type, /, *arguments: Any, **keywords: Any) -> NoReturn:
    raise TypeError(f"cannot create '{cls.__module__}.{cls.__name__}' instances")


def _refuse_subclass(cls: type, /, **keywords: Any) -> NoReturn:
    raise TypeError(f"type 're.{cls.__mro__[1].__name__}' is not an acceptable base type")


class Pattern:
    __module__ = "re"
    __unmodelled__ = ("__sizeof__",)
    __slots__ = (
        "__weakref__",
        "_flags",
        "_is_guess",
        "_kind",
        "_names",
        "_program",
        "_request",
        "_source",
    )
    __new__ = _refuse_instance
    __init_subclass__: Any = classmethod(_refuse_subclass)

    _source: Any  # None for that of an `re.Scanner`, which takes str and bytes alike
    _kind: type | None
    _program: object
    _is_guess: bool  # it has made a match that is an input, and the code may expect another
    _flags: int
    _names: tuple[str | None, ...]
    _request: tuple[Any, Any] | None  # what `re.compile` would be given, if it bypassed the cache

    @property
    def pattern(self) -> Any:
        return self._source

    @property
    def flags(self) -> int:
        return self._flags

    @property
    def groups(self) -> int:
        return len(self._names) - 1

    @property
    def groupindex(self) -> Any:
        numbers = {name: number for number, name in enumerate(self._names) if name is not None}
        if not numbers:
            return numbers
        from types import MappingProxyType

        return MappingProxyType(numbers)

    def _text_of(self, string: Any) -> Any:
        """The str or bytes to search."""
        if type(string) is self._kind:
            return string
        if isinstance(string, str):
            if self._kind is bytes:
                raise TypeError("cannot use a bytes pattern on a string-like object")
            return str.__getitem__(string, slice(None))
        if not is_buffer(string):
            raise TypeError(f"expected string or bytes-like object, got '{type_name(string)}'")
        if self._kind is str:
            raise TypeError("cannot use a string pattern on a bytes-like object")
        return to_bytes(string)

    def _window(self, string: Any, pos: Any, endpos: Any) -> tuple[Any, int, int]:
        start = 0 if pos is ... else to_count(pos)
        end = None if endpos is ... else to_count(endpos)
        text = self._text_of(string)
        size = len(text)
        return text, _clamp(start, size), size if end is None else _clamp(end, size)

    def _find(self, mode: int, string: Any, pos: Any, endpos: Any) -> Any:
        text: Any = string
        if type(string) is self._kind and endpos is ...:
            endpos = len(text)
            pos = 0 if pos is ... else _clamp(to_count(pos), endpos)
        else:
            text, pos, endpos = self._window(string, pos, endpos)
        slots = regex_find(self._program, text, pos, endpos, mode, False)
        return None if slots is None else self._make_match(string, pos, endpos, slots)

    def _make_match(self, string: Any, pos: int, endpos: int, slots: Slots) -> Any:
        match = make_instance(Match)
        match._pattern = self
        match._string = string
        match._window = (pos, endpos)
        match._slots = slots
        return match

    def match(self, /, string: Any, pos: Any = ..., endpos: Any = ...) -> Any:
        return self._find(_MATCH, string, pos, endpos)

    if PATTERNS_HAVE_PREFIXMATCH:
        prefixmatch = match

    def fullmatch(self, /, string: Any, pos: Any = ..., endpos: Any = ...) -> Any:
        return self._find(_FULL_MATCH, string, pos, endpos)

    def search(self, /, string: Any, pos: Any = ..., endpos: Any = ...) -> Any:
        return self._find(_SEARCH, string, pos, endpos)

    def scanner(self, /, string: Any, pos: Any = ..., endpos: Any = ...) -> Any:
        scanner = make_instance(SRE_Scanner)
        scanner._pattern = self
        scanner._string = string
        scanner._text, scanner._pos, scanner._endpos = self._window(string, pos, endpos)
        scanner._view = None if isinstance(string, (str, bytes)) else memoryview(string)
        scanner._start = scanner._pos
        scanner._must_advance = False
        return scanner

    def finditer(self, /, string: Any, pos: Any = ..., endpos: Any = ...) -> Iterator[Any]:
        return iter(self.scanner(string, pos, endpos).search, None)

    def _occurrences(self, text: Any, start: int, end: int, limit: int) -> Iterator[Slots]:
        """All if `limit` is zero."""
        must_advance = False
        count = 0
        while (limit == 0) | (count < limit):
            slots = regex_find(self._program, text, start, end, _SEARCH, must_advance)
            if slots is None:
                return
            yield slots
            start = slots[1]
            must_advance = start == slots[0]
            count += 1

    def _groups(self, text: Any, slots: Slots, default: Any) -> list[Any]:
        program = self._program
        return [regex_group(program, text, slots, at, default) for at in range(1, len(self._names))]

    def findall(self, /, string: Any, pos: Any = ..., endpos: Any = ...) -> list[Any]:
        text, pos, endpos = self._window(string, pos, endpos)
        if (at_once := regex_find_all(self._program, text, pos, endpos)) is not None:
            return at_once
        empty = text[:0]
        groups = len(self._names) - 1
        found = []
        for slots in self._occurrences(text, pos, endpos, 0):
            if groups > 1:
                found.append(tuple(self._groups(text, slots, empty)))
            else:
                found.append(regex_group(self._program, text, slots, groups, empty))
            if len(found) == _EXACT_MATCHES and not is_short(endpos):
                return found + list(regex_open_findings(self._program, text[slots[1] : endpos]))
        return found

    def split(self, /, string: Any, maxsplit: Any = 0) -> list[Any]:
        limit = to_count(maxsplit)
        text = self._text_of(string)
        if (at_once := regex_split(self._program, text, limit)) is not None:
            return at_once
        pieces = []
        start = 0
        for slots in self._occurrences(text, 0, len(text), limit):
            pieces.append(text[start : slots[0]])
            pieces += self._groups(text, slots, None)
            start = slots[1]
            is_enough = len(pieces) == _EXACT_MATCHES and len(self._names) == 1
            if is_enough and limit == 0 and not is_short(len(text)):
                return pieces + list(open_pieces(text, 0))
        pieces.append(text[start:])
        return pieces

    def _read_template(self, template: Any) -> list[Any]:
        """Its texts, and between them the numbers of groups."""
        if not isinstance(template, str):
            if not is_buffer(template):
                found = type_name(template)
                raise TypeError(f"decoding to str: need a bytes-like object, {found} found")
            template = to_bytes(template)
        if ("\\" if isinstance(template, str) else b"\\") not in template:
            return [template]
        from re._parser import parse_template  # type: ignore[import-not-found]

        parsed = parse_template(template, self)
        if isinstance(parsed, list):
            return parsed
        references, parts = parsed  # as 3.11 gives them
        for place, group in references:
            parts[place] = group
        return parts  # type: ignore[no-any-return]

    def _fill(self, template: list[Any], text: Any, slots: Slots) -> Any:
        if len(template) == 1 and type(template[0]) is not int:
            return template[0]
        empty = text[:0]
        return empty.join(
            [
                regex_group(self._program, text, slots, part, empty) if type(part) is int else part
                for part in template
            ]
        )

    def _substitute(self, repl: Any, string: Any, count: Any, counts: bool) -> tuple[Any, int]:
        """The number of replacements is wanted only if it `counts`."""
        limit = to_count(count)
        template = None if callable(repl) else self._read_template(repl)
        text = self._text_of(string)
        size = len(text)
        constant: Any = template[0] if template and len(template) == 1 else None
        if type(constant) is not type(text):
            constant = None
        elif not counts and limit == 0:
            mapped = regex_replace_letters(self._program, text, constant)
            if mapped is not None:
                return mapped, 0
        pieces = []
        start = replaced = 0
        for slots in self._occurrences(text, 0, size, limit):
            pieces.append(text[start : slots[0]])
            if template is not None:
                pieces.append(self._fill(template, text, slots))
            elif (piece := repl(self._make_match(string, 0, size, slots))) is not None:
                pieces.append(piece)
            start = slots[1]
            replaced += 1
            if template is not None and not counts and limit == 0 and not is_short(size):
                pieces.append(regex_open_substitution(self._program, text[start:], constant))
                break
        else:
            pieces.append(text[start:])
        return text[:0].join(pieces), replaced

    def subn(self, /, repl: Any, string: Any, count: Any = 0) -> tuple[Any, int]:
        return self._substitute(repl, string, count, True)

    def sub(self, /, repl: Any, string: Any, count: Any = 0) -> Any:
        return self._substitute(repl, string, count, False)[0]

    def __class_getitem__(cls, item: Any, /) -> Any:
        return alias(cls, item)

    @classmethod
    def __everypath_recipes__(cls, *type_arguments: Any) -> Any:
        from runtime.regex_inputs import pattern_recipes

        return pattern_recipes(_project_patterns, *type_arguments)

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: Any, /) -> Pattern:
        return self

    def __eq__(self, other: object, /) -> Any:
        if not isinstance(other, Pattern):
            return NotImplemented
        if self is other or self._kind is None or self._kind is not other._kind:
            return self is other
        return self._flags == other._flags and self._source == other._source

    def __hash__(self) -> int:
        return hash((self._source, self._flags))

    def __repr__(self) -> str:
        flags = self._flags & ~_UNICODE if self._kind is str else self._flags
        names = []
        for flag, name in _FLAG_NAMES:
            if flags & flag:
                names.append(f"re.{name}")
                flags ^= flag
        if flags:
            names.append(f"{flags & 0xFFFFFFFF:#x}")
        return f"re.compile({self._source!r:.200}{', ' if names else ''}{'|'.join(names)})"


class Match:
    __module__ = "re"
    __unmodelled__ = ("__reduce__", "__reduce_ex__", "__sizeof__")
    __slots__ = ("_pattern", "_slots", "_string", "_window")
    __new__ = _refuse_instance
    __init_subclass__: Any = classmethod(_refuse_subclass)

    _pattern: Pattern
    _string: Any
    _window: tuple[int, int]
    _slots: Slots  # the start and the end of each group, and then the last group

    @property
    def re(self) -> Any:
        if self._pattern._request is None:
            return self._pattern
        import re

        return re.compile(*self._pattern._request)

    @property
    def string(self) -> Any:
        return self._string

    @property
    def pos(self) -> int:
        return self._window[0]

    @property
    def endpos(self) -> int:
        return self._window[1]

    @property
    def lastindex(self) -> int | None:
        return self._slots[-1] if self._slots[-1] >= 0 else None

    @property
    def lastgroup(self) -> str | None:
        return self._pattern._names[self._slots[-1]] if self._slots[-1] >= 0 else None

    @property
    def regs(self) -> tuple[tuple[int, int], ...]:
        return tuple([self.span(group) for group in range(len(self._pattern._names))])

    def _number(self, group: Any) -> int:
        names = self._pattern._names
        if type(group) is int or (type(group) is not str and hasattr(type(group), "__index__")):
            number: int = group if type(group) is int else to_index(group)
            if (number >= 0) & (number < len(names)):
                return number
        elif isinstance(group, str):
            if group in names:
                return names.index(group)
        elif any(names):
            hash(group)
        if self._pattern._is_guess:
            unsupported("a match that is an input needs a pattern of the project with this group")
        raise IndexError("no such group")

    def _part(self, number: int, default: Any) -> Any:
        string, slots = self._string, self._slots
        if type(string) is str or isinstance(string, (str, bytes)):
            return regex_group(self._pattern._program, string, slots, number, default)
        # A buffer may have changed since it was searched.
        start, end = slots[2 * number], slots[2 * number + 1]
        return default if end < 0 else to_bytes(string)[start:end]

    def __getitem__(self, group: Any, /) -> Any:
        return self._part(self._number(group), None)

    def group(self, /, *groups: Any) -> Any:
        if len(groups) > 1:
            return tuple([self[group] for group in groups])
        return self._part(self._number(groups[0]) if groups else 0, None)

    def groups(self, /, default: Any = None) -> tuple[Any, ...]:
        return tuple([self._part(at, default) for at in range(1, len(self._pattern._names))])

    def groupdict(self, /, default: Any = None) -> dict[str, Any]:
        return {
            name: self._part(number, default)
            for number, name in enumerate(self._pattern._names)
            if name is not None
        }

    def start(self, group: Any = 0, /) -> int:
        return self._slots[2 * self._number(group)]

    def end(self, group: Any = 0, /) -> int:
        return self._slots[2 * self._number(group) + 1]

    def span(self, group: Any = 0, /) -> tuple[int, int]:
        number = self._number(group)
        return self._slots[2 * number], self._slots[2 * number + 1]

    def expand(self, /, template: Any) -> Any:
        empty = self._part(0, None)[:0]
        parts = self._pattern._read_template(template)
        return empty.join(
            [self._part(part, empty) if type(part) is int else part for part in parts]
        )

    def __class_getitem__(cls, item: Any, /) -> Any:
        return alias(cls, item)

    @classmethod
    def __everypath_recipes__(cls, *type_arguments: Any) -> Any:
        from runtime.regex_inputs import match_recipes

        return match_recipes(_project_patterns, *type_arguments)

    def __copy__(self) -> Match:
        return self

    def __deepcopy__(self, memo: Any, /) -> Match:
        return self

    def __repr__(self) -> str:
        return f"<re.Match object; span={self.span()}, match={self[0]!r:.50}>"


class SRE_Scanner:
    __unmodelled__ = ("__reduce__", "__reduce_ex__", "__sizeof__")
    __slots__ = (
        "_endpos",
        "_must_advance",
        "_pattern",
        "_pos",
        "_start",
        "_string",
        "_text",
        "_view",
    )
    __new__ = _refuse_instance

    _pattern: Pattern
    _string: Any
    _text: Any  # None once there is no further match
    _view: memoryview | None  # it keeps a buffer from being resized
    _pos: int
    _endpos: int
    _start: int
    _must_advance: bool

    @property
    def pattern(self) -> Pattern:
        return self._pattern

    def _advance(self, mode: int) -> Any:
        if self._text is None:
            return None
        pattern = self._pattern
        slots = regex_find(
            pattern._program, self._text, self._start, self._endpos, mode, self._must_advance
        )
        if slots is None:
            self._text = self._view = None
            return None
        self._start = slots[1]
        self._must_advance = slots[0] == slots[1]
        return pattern._make_match(self._string, self._pos, self._endpos, slots)

    def match(self) -> Any:
        return self._advance(_MATCH)

    if PATTERNS_HAVE_PREFIXMATCH:
        prefixmatch = match

    def search(self) -> Any:
        return self._advance(_SEARCH)
