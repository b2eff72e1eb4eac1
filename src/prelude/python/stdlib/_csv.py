"""Reading and writing rows of separated values."""

from __future__ import annotations

from _native import as_str, is_short, open_pieces, open_text
from runtime.octets import open_below
from runtime.sequences import to_c_int, to_count
from runtime.versions import (
    CSV_CHECKS_ITS_DIALECT,
    CSV_QUOTES_AMONG_SPACES,
    CSV_QUOTES_BY_TYPE,
    CSV_READS_NONE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__version__ = "1.0"

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE, _QUOTE_STRINGS, _QUOTE_NOTNULL = range(6)
if CSV_QUOTES_BY_TYPE:
    QUOTE_STRINGS, QUOTE_NOTNULL = _QUOTE_STRINGS, _QUOTE_NOTNULL

_QUOTINGS_OF_TEXT = (QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONE)  # a row holds nothing but strs

_DEFAULTS = {
    "delimiter": ",",
    "doublequote": True,
    "escapechar": None,
    "lineterminator": "\r\n",
    "quotechar": '"',
    "quoting": QUOTE_MINIMAL,
    "skipinitialspace": False,
    "strict": False,
}

# The states of a reader.
_RECORD, _FIELD, _PLAIN, _ESCAPE, _ESCAPED_BREAK, _QUOTED, _QUOTED_ESCAPE, _QUOTE, _BREAK = range(9)
_END_OF_LINE = ""

_dialects: dict[str, Dialect] = {}
_field_limit = 128 * 1024


class Error(Exception):
    __unmodelled__ = ()


def _check_letter(name: str, value: Any) -> None:
    if value is None and name != "delimiter":
        return
    if not isinstance(value, str):
        wanted = "string" if name == "delimiter" else "string or None"
        raise TypeError(f'"{name}" must be {wanted}, not {type(value).__name__}')
    if len(value) != 1:
        raise TypeError(f'"{name}" must be a 1-character string')


def _check_clashes(settings: dict[str, Any]) -> None:
    seen = "\r\n" + settings["lineterminator"]
    for name in ("delimiter", "escapechar", "quotechar"):
        letter = settings[name]
        if letter is None:
            continue
        if letter in seen or (
            letter == " " and name != "delimiter" and settings["skipinitialspace"]
        ):
            raise ValueError(f"bad {name} value")
        seen += letter


class Dialect:
    __unmodelled__ = ()
    __slots__ = tuple(_DEFAULTS)
    delimiter: str
    doublequote: bool
    escapechar: str | None
    lineterminator: str
    quotechar: str | None
    quoting: int
    skipinitialspace: bool
    strict: bool

    def __new__(cls, dialect: Any = ..., **given: Any) -> Dialect:
        for name in given:
            if name not in _DEFAULTS:
                raise TypeError(f"'{name}' is an invalid keyword argument for this function")
        if isinstance(dialect, str):
            dialect = get_dialect(dialect)
        if isinstance(dialect, Dialect) and not given:
            return dialect
        given = {
            name: getattr(dialect, name) for name in _DEFAULTS if hasattr(dialect, name)
        } | given
        settings: dict[str, Any] = _DEFAULTS | given
        for name in ("delimiter", "escapechar", "quotechar"):
            _check_letter(name, settings[name])
        if not isinstance(settings["lineterminator"], str):
            raise TypeError('"lineterminator" must be a string')
        if type(settings["quoting"]) is not int:
            raise TypeError('"quoting" must be an integer')
        if (
            not 0
            <= to_c_int(settings["quoting"])
            <= (_QUOTE_NOTNULL if CSV_QUOTES_BY_TYPE else QUOTE_NONE)
        ):
            raise TypeError('bad "quoting" value')
        if settings["quotechar"] is None and "quoting" not in given:
            settings["quoting"] = QUOTE_NONE
        if settings["quotechar"] is None and settings["quoting"] != QUOTE_NONE:
            raise TypeError("quotechar must be set if quoting enabled")
        if CSV_CHECKS_ITS_DIALECT:
            _check_clashes(settings)
        made = object.__new__(cls)
        for name, value in settings.items():
            object.__setattr__(made, name, bool(value) if type(_DEFAULTS[name]) is bool else value)
        return made

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("readonly attribute")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("readonly attribute")

    def __reduce__(self) -> Any:
        raise TypeError("cannot pickle 'Dialect' instances")


class _Row:
    """A record that is being read, letter by letter."""

    __slots__ = ("dialect", "field", "fields", "is_quoted", "quote", "state")

    def __init__(self, dialect: Dialect) -> None:
        self.dialect, self.state, self.field, self.is_quoted = dialect, _RECORD, "", False
        self.quote = None if dialect.quoting == QUOTE_NONE else dialect.quotechar
        self.fields: list[Any] = []

    def add(self, letter: str, state: int) -> int:
        if len(self.field) >= _field_limit:
            raise Error(f"field larger than field limit ({_field_limit})")
        self.field += letter or "\n"
        return state

    def close_field(self) -> None:
        value: Any = self.field
        quoting = -1 if self.is_quoted else self.dialect.quoting
        if CSV_READS_NONE and quoting in (_QUOTE_STRINGS, _QUOTE_NOTNULL) and not value:
            value = None
        elif (
            quoting == QUOTE_NONNUMERIC or (CSV_READS_NONE and quoting == _QUOTE_STRINGS)
        ) and value:
            value = float(value)
        self.fields.append(value)
        self.field, self.is_quoted = "", False

    def after(self, letter: str) -> int:
        """Takes in a letter, and gives the next state."""
        state, dialect = self.state, self.dialect
        if state == _QUOTED_ESCAPE:
            return self.add(letter, _QUOTED)
        if state == _ESCAPE:
            return self.add(letter, _ESCAPED_BREAK if letter in ("\r", "\n") else _PLAIN)
        if state == _QUOTED:
            return self._in_quotes(letter)
        if state == _QUOTE and letter == self.quote:
            return self.add(letter, _QUOTED)
        if letter in "\r\n":
            if state == _ESCAPED_BREAK and letter == _END_OF_LINE:
                return state
            if state not in (_RECORD, _BREAK):
                self.close_field()
            return _RECORD if letter == _END_OF_LINE else _BREAK
        if state == _BREAK:
            raise Error("new-line character seen in unquoted field")
        is_first = state in (_RECORD, _FIELD)
        if is_first and letter == self.quote:
            self.is_quoted = True
            return _QUOTED
        if state != _QUOTE and letter == dialect.escapechar:
            self.is_quoted |= is_first and not CSV_READS_NONE
            return _ESCAPE
        if is_first and dialect.skipinitialspace and letter == " ":
            return _FIELD
        if letter == dialect.delimiter:
            self.close_field()
            return _FIELD
        if state == _QUOTE and dialect.strict:
            raise Error(f"'{dialect.delimiter}' expected after '{dialect.quotechar}'")
        return self.add(letter, state if state == _ESCAPED_BREAK else _PLAIN)

    def _in_quotes(self, letter: str) -> int:
        if letter == _END_OF_LINE:
            return _QUOTED
        if letter == self.dialect.escapechar:
            return _QUOTED_ESCAPE
        if letter == self.quote:
            return _QUOTE if self.dialect.doublequote else _PLAIN
        return self.add(letter, _QUOTED)

    def take_plain(self, line: str) -> bool:
        """Splits a line in which only the delimiters mean anything, with no fork at each letter."""
        dialect = self.dialect
        if (
            self.state != _RECORD
            or dialect.skipinitialspace
            or dialect.quoting not in _QUOTINGS_OF_TEXT
        ):
            return False
        text = line[: len(line) - line.endswith("\n") - line.endswith("\r\n")]
        marks = "\r\n" + (self.quote or "") + (dialect.escapechar or "")
        if len(text) > _field_limit or any(letter in marks for letter in text):
            return False
        self.fields = text.split(dialect.delimiter) if text else []
        return True


class Reader:
    __unmodelled__ = ()
    __slots__ = ("_lines", "dialect", "line_num")

    def __init__(self, lines: Iterator[str], dialect: Dialect) -> None:
        self._lines, self.dialect, self.line_num = lines, dialect, 0

    def __iter__(self) -> Reader:
        return self

    def __next__(self) -> list[Any]:
        row = _Row(self.dialect)
        for line in self._lines:
            if not isinstance(line, str):
                raise Error(f"iterator should return strings, not {type(line).__name__}")
            self.line_num += 1
            if not row.take_plain(as_str(line)):
                if not is_short(len(line)) and self.dialect.quoting in _QUOTINGS_OF_TEXT:
                    return self._any_row()
                for letter in as_str(line):
                    row.state = row.after(letter)
                row.state = row.after(_END_OF_LINE)
            if row.state == _RECORD:
                return row.fields
        if not row.field and row.state != _QUOTED:
            raise StopIteration
        if self.dialect.strict:
            raise Error("unexpected end of data")
        row.close_field()
        return row.fields

    def _any_row(self) -> list[Any]:
        """After a long line with quotes or breaks in it, which may go on over more lines."""
        what = "a long row of CSV"
        while open_below(2, what) and (line := next(self._lines, ...)) is not ...:
            self.line_num += 1
            if not isinstance(line, str):
                raise Error(f"iterator should return strings, not {type(line).__name__}")
        outcome = open_below(4, what)
        if outcome < 2:
            return list(open_pieces("", 0)) if outcome == 0 else []
        raise Error(open_text("", what)) if outcome == 2 else StopIteration


class Writer:
    __unmodelled__ = ()
    __slots__ = ("_write", "dialect")

    def __init__(self, write: Any, dialect: Dialect) -> None:
        self._write, self.dialect = write, dialect

    def _must_quote(self, value: object) -> bool:
        quoting = self.dialect.quoting
        if quoting == QUOTE_NONNUMERIC:
            conversions = ("__index__", "__int__", "__float__", "__complex__")
            return not any([hasattr(type(value), name) for name in conversions])
        if quoting == _QUOTE_STRINGS:
            return isinstance(value, str)
        return quoting == QUOTE_ALL or (quoting == _QUOTE_NOTNULL and value is not None)

    def _written(self, value: object, is_alone: bool) -> str:
        dialect, is_quoted = self.dialect, self._must_quote(value)
        text = "" if value is None else as_str(value if isinstance(value, str) else str(value))
        quote, escape = dialect.quotechar or "", dialect.escapechar or ""
        marks = dialect.delimiter + quote + escape + dialect.lineterminator
        would_vanish = is_alone
        if CSV_CHECKS_ITS_DIALECT:
            marks += "\r\n"
        if CSV_QUOTES_AMONG_SPACES:
            would_vanish |= dialect.delimiter == " " and dialect.skipinitialspace
        if would_vanish and not is_quoted and not text:
            if dialect.quoting == QUOTE_NONE or (
                CSV_READS_NONE and value is None and dialect.quoting > QUOTE_NONE
            ):
                raise Error("single empty field record must be quoted")
            is_quoted = True
        if any(letter in marks for letter in text):
            if not is_short(len(text)) and dialect.quoting != QUOTE_NONE and dialect.doublequote:
                return open_text("", "a long field that must be quoted")
            text, has_marks = self._escaped(text, marks)
            is_quoted |= has_marks
        return quote + text + quote if is_quoted else text

    def _escaped(self, text: str, marks: str) -> tuple[str, bool]:
        """The text, and whether it needs quotes around it."""
        dialect = self.dialect
        escaped, needs_quotes = "", False
        for letter in text:
            if letter in marks:
                is_quote = letter == dialect.quotechar
                is_escaped = not dialect.doublequote if is_quote else letter == dialect.escapechar
                if dialect.quoting != QUOTE_NONE and not is_escaped:
                    escaped += letter * is_quote
                    needs_quotes = True
                elif dialect.escapechar is None:
                    raise Error("need to escape, but no escapechar set")
                else:
                    escaped += dialect.escapechar
            escaped += letter
        return escaped, needs_quotes

    def writerow(self, row: Iterable[Any], /) -> Any:
        try:
            items = iter(row)
        except TypeError:
            raise Error(f"iterable expected, not {type(row).__name__}") from None
        values = list(items)
        fields = [self._written(value, len(values) == 1) for value in values]
        return self._write(self.dialect.delimiter.join(fields) + self.dialect.lineterminator)

    def writerows(self, rows: Iterable[Iterable[Any]], /) -> None:
        for row in rows:
            self.writerow(row)


def reader(lines: Iterable[str], /, *dialect: Any, **settings: Any) -> Reader:
    return Reader(iter(lines), Dialect(*dialect, **settings))


def writer(file: Any, /, *dialect: Any, **settings: Any) -> Writer:
    write = getattr(file, "write", None)
    if not callable(write):
        raise TypeError('argument 1 must have a "write" method')
    return Writer(write, Dialect(*dialect, **settings))


def register_dialect(name: str, /, *dialect: Any, **settings: Any) -> None:
    if not isinstance(name, str):
        raise TypeError("dialect name must be a string")
    _dialects[name] = Dialect(*dialect, **settings)


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del _dialects[name]


def get_dialect(name: str) -> Dialect:
    if name not in _dialects:
        raise Error("unknown dialect")
    return _dialects[name]


def list_dialects() -> list[str]:
    return list(_dialects)


def field_size_limit(new_limit: Any = ...) -> int:
    global _field_limit
    old_limit = _field_limit
    if new_limit is not ...:
        if type(new_limit) is not int:
            raise TypeError("limit must be an integer")
        _field_limit = to_count(new_limit)
    return old_limit
