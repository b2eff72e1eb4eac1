#: run record => return Point(x=1, y=(2,))
#: run member => return Tier.FREE
#: run named => return Pair(left=set(), right=b'\x00')
#: run floats => return (float('nan'), float('-inf'), -0.0)
#: run queue => return deque([1], maxlen=2)
#: run holds_itself => return [1, [...]]
from collections import deque
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


@dataclass
class Point:
    x: int
    y: tuple


class Tier(Enum):
    FREE = 1


class Pair(NamedTuple):
    left: set
    right: bytes


def record():
    return Point(1, (2,))


def member():
    return Tier(1)


def named():
    return Pair(set(), b"\0")


def floats():
    return float("nan"), -float("inf"), -0.0


def queue():
    return deque([1], 2)


def holds_itself():
    items = [1]
    items.append(items)
    return items
