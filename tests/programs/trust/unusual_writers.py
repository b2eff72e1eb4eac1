#: check Extended.is_empty => bug AssertionError
#: check Counted.is_empty => bug AssertionError
#: check Numbers.successors => bug TypeError
#: check Stock.following => bug TypeError
#: check Names.count => proved
#: check share => unknown
"""Changes to an object that neither its annotations nor a plain assignment show."""

from collections import defaultdict
from dataclasses import dataclass


class Extended:
    def __init__(self) -> None:
        self.letters = []

    def fill(self) -> None:
        letters = self.letters
        letters += "ab"

    def is_empty(self) -> None:
        assert not self.letters


class Counted:
    def __init__(self) -> None:
        self.counts = defaultdict(int)

    def touch(self) -> None:
        for table in (self.counts,):
            table[0]

    def is_empty(self) -> None:
        assert not self.counts


@dataclass
class Numbers:
    items: list[int]

    def add(self, item: str) -> None:
        self.items.append(item)

    def successors(self) -> list[int]:
        return [item + 1 for item in self.items]


@dataclass
class Stock:
    amounts: dict[str, int]

    def forget(self) -> None:
        self.amounts["a"] = None

    def following(self) -> int:
        return self.amounts.get("a", 0) + 1


@dataclass
class Names:
    items: list[str]

    def add(self, item: str) -> None:
        self.items.append(item)

    def count(self) -> int:
        return len(self.items)


class Group:
    def __init__(self) -> None:
        self.size = 1


NOBODY = Group()
NOBODY.size = 0


def share(group: Group) -> int:
    return 1 // group.size
