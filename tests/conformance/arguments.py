"""Draws the arguments of calls."""

import math
import types
import typing
from dataclasses import dataclass
from random import Random
from typing import Any

from conformance.literals import literal

EDGE_INTS = (10, -10, 127, 255, 256, 1000, -1001, 2**31, 2**63 - 1, 2**63, -(2**63) - 1, 10**20)
FLOATS = (0.0, 1.0, -1.0, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, 3.0, 123.456)
EDGE_FLOATS = (-0.0, 1e16, 1e-7, 1e308, 5e-324, math.inf, -math.inf, math.nan)
LETTERS = "aaabbAB1  ,"
EDGE_LETTERS = "\t\n\r\0'\"\\_-\x1c\x85\xa0éßİǅΣ²٣中\u2028😀"
WRONG_TYPES = ("None", "True", "2", "1.5", "'a'", "b'a'", "(1,)", "[]", "{}")


@dataclass(frozen=True)
class Argument:
    source: str
    annotation: str | None = None  # if None, the value has to tell


class Domain:
    """Where the values of one parameter come from."""

    def draw(self, random: Random, turn: int) -> Argument:
        raise NotImplementedError


@dataclass(frozen=True)
class Annotated(Domain):
    annotation: str

    def draw(self, random: Random, turn: int) -> Argument:
        return Argument(literal(_draw(eval(self.annotation), random, 0)), self.annotation)


@dataclass(frozen=True)
class Between(Domain):
    low: int
    high: int

    def draw(self, random: Random, turn: int) -> Argument:
        return Argument(str(random.randint(self.low, self.high)), "int")


@dataclass(frozen=True)
class Text(Domain):
    alphabet: str

    def draw(self, random: Random, turn: int) -> Argument:
        letters = random.choices(self.alphabet, k=random.randint(0, 6))
        return Argument(literal("".join(letters)), "str")


@dataclass(frozen=True)
class Samples(Domain):
    expressions: tuple[str, ...]

    def draw(self, random: Random, turn: int) -> Argument:
        if turn < len(self.expressions):
            return Argument(self.expressions[turn])
        return Argument(random.choice(self.expressions))


def _draw(kind: Any, random: Random, depth: int) -> Any:
    """Values are mostly small, so that they often equal or contain one another."""
    is_edge = random.random() < (0.2 if depth == 0 else 0.05)
    size = random.randint(0, 5 if depth == 0 else 2)
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if kind in (None, types.NoneType):
        return None
    if kind is bool:
        return random.random() < 0.5
    if kind is int:
        return random.choice(EDGE_INTS) if is_edge else random.randint(-3, 4)
    if kind is float:
        return random.choice(EDGE_FLOATS if is_edge and depth == 0 else FLOATS)
    if kind is str:
        return "".join(random.choices(LETTERS + EDGE_LETTERS if is_edge else LETTERS, k=size))
    if kind is bytes:
        return bytes(random.choices(b"a\0\n\x7f\x80\xff" if is_edge else LETTERS.encode(), k=size))
    if origin is types.UnionType:
        return _draw(random.choice(parts), random, depth)
    if origin is tuple and parts[-1] is not ...:
        return tuple(_draw(part, random, depth + 1) for part in parts)
    items = [_draw(parts[0], random, depth + 1) for _ in range(size)]
    if origin is dict:
        return {key: _draw(parts[1], random, depth + 1) for key in items}
    return origin(items)
