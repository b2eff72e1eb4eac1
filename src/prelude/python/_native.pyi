"""The intrinsics: functions in C++ that the prelude builds on."""

from typing import Any, NoReturn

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

# Text

# Dicts and sets

# Objects
