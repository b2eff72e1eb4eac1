"""The intrinsics: functions in C++ that the prelude builds on."""

from typing import Any, AnyStr, NoReturn

# The path

def unsupported(what: str, /) -> NoReturn:
    """Ends the path. The text reads like "open() is not modelled"."""

def assume(condition: bool, /) -> None:
    """Goes on only where the condition holds."""

def choose(annotation: Any, usual: Any, /) -> Any:
    """A value left to chance. A concrete run takes `usual`."""

def concrete(number: int, /) -> int:
    """The same number as a constant: the path forks over its values."""

def select(condition: bool, if_true: Any, if_false: Any, /) -> Any:
    """One of two values, without a fork where they can be merged."""

def under_approximate(why: str, /) -> None:
    """Some real behaviour is left out, so this path proves nothing."""

def exhausted() -> Any:
    """What to return in place of an item at the end of an iteration."""

def violate(kind: str, clause: str, /) -> NoReturn:
    """Ends the path at a broken "precondition", "postcondition" or "invariant"."""

# Numbers

# Sequences and iterators

def is_sequence(value: object, /) -> bool:
    """Whether it is a str, bytes, tuple, list or range, and no instance of a subclass."""

def enumerate_sequence(sequence: Any, start: int, /) -> Any:
    """`enumerate` of something that `is_sequence`."""

def zip_sequences(*sequences: Any) -> Any:
    """`zip` of things that are each `is_sequence`."""

def same_or_equal(left: object, right: object, /) -> Any:
    """`left is right or left == right`, as containers compare their items."""

def sorted_natively(items: list[Any], keys: list[Any], /) -> list[Any] | None:
    """The items in the stable order of their keys, or None if they must be compared one by one."""

# Text

def concatenate(*parts: str) -> str:
    """The parts of an f-string, joined."""

def format_field(value: Any, conversion: int, specification: str, /) -> str:
    """A field of an f-string. `conversion` is 0, or the code point of `s`, `r` or `a`."""

def as_str(text: str | bytes, /) -> str:
    """A plain str with the same code points, or with one for each byte."""

def as_bytes(text: str, /) -> bytes:
    """One byte for each code point, all of which are below 256."""

def find_any(text: AnyStr, letters: AnyStr, start: int, /) -> int:
    """The first place of one of the letters from `start <= len(text)` on, else `len(text)`."""

def next_word(text: AnyStr, start: int, /) -> tuple[int, int]:
    """The bounds of the next run without white space. Both are `len(text)` if there is none."""

def recase(letter: str, method: str, /) -> str:
    """What `lower`, `upper`, `title` or `casefold` makes of a letter that stands alone."""

def is_case_ignorable(letter: str, /) -> bool:
    """Whether the rule for a final sigma looks past the letter."""

def int_digits(number: int, radix: int, /) -> str:
    """In lower case, after a minus sign if it has one."""

def float_digits(number: float, pattern: str, precision: int, /) -> str:
    """As C prints it by a pattern such as `%.*f`. That of a symbolic float is open."""

def read_int(text: str | bytes, base: int, /) -> int | None:
    """`int(text, base)` for a valid base, or None where the text is malformed."""

def trim_numeral(text: str | bytes, /) -> str | bytes:
    """Without the white space that `int` and `float` allow around a number."""

def nearest_float(numeral: str, /) -> float:
    """The value of a well-formed numeral without a sign. That of symbolic text is open."""

def is_short(length: int, /) -> bool:
    """Whether a length is constant, or so tightly bounded that a loop over it soon ends."""

def is_constant_float(number: float, /) -> bool:
    """Whether it is no symbolic term."""

def open_text(like: AnyStr, what: str, /) -> AnyStr:
    """Stands for a text of the same type that is not worked out. It over-approximates."""

def open_pieces(like: AnyStr, shortest: int, /) -> tuple[AnyStr, ...]:
    """The same for one or more texts, none of which is shorter than `shortest`."""

def holds_only_text(items: list[Any], like: str | bytes, /) -> bool:
    """Whether all items are sure to be of the type of `like`."""

def prints_plainly(value: Any, /) -> bool:
    """Whether its text is sure to be had without running any of the program's code."""

def resists_listing(container: Any, size: int, /) -> bool:
    """Whether it prints plainly, but listing its items would never end or cost a proof."""

def enter_repr(value: Any, /) -> bool:
    """Notes that its repr is being made. False if it already was: it holds itself."""

def leave_repr() -> None:
    """Undoes the last `enter_repr` that gave True."""

def output_is_kept() -> bool:
    """Whether anyone reads what this path prints."""

def write_output(text: str, /) -> None:
    """To standard output."""

# Dicts and sets

# Objects
