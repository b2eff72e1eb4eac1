#: check settings => bug ValueError
#: check dated => bug ValueError
#: check converted => bug ZeroDivisionError
#: check checked => bug IndexError
#: check wrongly_called => bug TypeError
"""Bugs behind parsing, which runs find by what they compare, look up and match."""

import datetime
import re

DATE = re.compile(r"due (\d{4})/(0[1-9]|1[0-2])/([0-2]\d|3[01])")
UNITS = {"furlong": 201, "parsec": 3, "nothing": 0}


def settings(text: str) -> list[int]:
    ports = []
    for line in text.splitlines():
        key, _, value = line.strip().lower().partition("=")
        if key.strip() == "listen.port":
            ports.append(int(value))
    return ports


def dated(note: str) -> datetime.date | None:
    for sentence in note.split("."):
        if found := DATE.search(sentence):
            return datetime.date(*map(int, found.groups()))
    return None


def converted(phrase: str) -> int:
    words = phrase.casefold().split()
    if len(words) == 2 and words[0] == "per" and words[1] in UNITS:
        return 1 // UNITS[words[1]]
    return 0


def checked(code):
    """
    >>> checked("ZX-81/7f3a9c+kq")
    'kq'
    """
    if sum(ord(letter) * 31**at for at, letter in enumerate(code[:12])) != KEY:
        return None
    return code.split("+")[1]


KEY = sum(ord(letter) * 31**at for at, letter in enumerate("ZX-81/7f3a9c"))


def wrongly_called(name):
    return bool(name.strip(), strict=True)
