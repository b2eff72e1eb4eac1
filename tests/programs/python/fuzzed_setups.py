#: check stamped => bug ValueError
#: check localised => bug KeyError
#: check Queue.serve => bug KeyError
"""Bugs that runs reach only with a valid clock, with the defaults, or with a valid object."""

import datetime

FIRST, LAST = 1900, 1903
NAMES = {"north": "N", "south": "S"}


def stamped(line: str) -> str:
    today = datetime.datetime.now().date()
    fields = [field.strip().lower() for field in line.split(";")]
    if len(fields) == 3 and fields[0] == "until":
        return f"{today} {int(fields[2])}"
    return ""


def localised(text: str, key: str = "c0ffee-7d41-b2") -> str:
    if sum(ord(letter) * 31**at for at, letter in enumerate(key)) != SECRET:
        return ""
    words = text.split()
    return NAMES[words[1]] if len(words) > 1 and words[0] == "go" else ""


SECRET = sum(ord(letter) * 31**at for at, letter in enumerate("c0ffee-7d41-b2"))


class Ticket:
    def __init__(self, holder: str, year: int) -> None:
        if not FIRST <= year <= LAST:
            raise ValueError("out of date")
        self.holder = holder.strip().title()


class Queue:
    def __init__(self) -> None:
        self._tickets: dict[int, Ticket] = {}
        self._called: list[int] = []

    def add(self, ticket: Ticket) -> None:
        self._tickets[len(self._tickets)] = ticket

    def call(self, number: int) -> None:
        if number in self._tickets:
            self._called.append(number)

    def refund(self, number: int) -> None:
        self._tickets.pop(number, None)

    def serve(self) -> str:
        return self._tickets[self._called.pop()].holder if self._called else ""
