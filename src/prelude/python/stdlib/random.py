"""The module `random`. Each draw is a choice among all that it can give."""

from __future__ import annotations

from _native import assume, choose, concrete, noise, over_approximate, recall, remember, unsupported
from runtime.sequences import to_c_int, to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

_FLOAT_STEPS = 2**53
_IS_SEEDED = "random.is_seeded"  # a skipped top-level statement may set it too


def _draw(kind: type, usual: Any, has_alternatives: bool = True) -> Any:
    if recall(_IS_SEEDED) and has_alternatives:
        over_approximate("a draw after a fixed seed is left open")
    return choose(kind, usual)


def _between(low: int, high: int) -> int:
    """From `low` to `high`, both included."""
    number: int = _draw(int, low + noise(high - low + 1), low != high)
    assume((low <= number) & (number <= high))
    return number


def _whole(bound: Any, complaint: str) -> int:
    if hasattr(type(bound), "__index__"):
        return to_index(bound)
    if int(bound) != bound:
        raise ValueError(f"non-integer {complaint} for randrange()")
    return int(bound)


def seed(a: Any = None, version: int = 2) -> None:
    if not isinstance(a, (type(None), int, float, str, bytes)):
        raise TypeError(
            "The only supported seed types are: None,\nint, float, str, bytes, and bytearray."
        )
    # All generators share the mark, so `seed(None)` cannot take it back.
    if a is not None and not recall(_IS_SEEDED):
        remember(_IS_SEEDED, True)


def random() -> float:
    number: float = _draw(float, noise(_FLOAT_STEPS) / _FLOAT_STEPS)
    # Taking it from one and back keeps exactly the multiples of 2 ** -53.
    assume((number >= 0) & (number < 1) & (1 - (1 - number) == number))
    return abs(number)


def uniform(a: Any, b: Any) -> Any:
    return a + (b - a) * random()


def getrandbits(k: Any, /) -> int:
    bits = to_c_int(k)
    if bits < 0:
        raise ValueError("number of bits must be non-negative")
    return _between(0, 2**bits - 1)


def randbytes(n: int) -> bytes:
    return getrandbits(8 * n).to_bytes(n, "little")


def randrange(start: Any, stop: Any = None, step: Any = 1) -> int:
    first = _whole(start, "arg 1")
    if stop is None:
        if type(step) is not int or step != 1:
            raise TypeError("Missing a non-None stop argument")
        if first <= 0:
            raise ValueError("empty range for randrange()")
        return _between(0, first - 1)
    limit, stride = _whole(stop, "stop"), _whole(step, "step")
    if stride == 0:
        raise ValueError("zero step for randrange()")
    count = -((first - limit) // stride)
    if stride == 1:
        if count <= 0:
            raise ValueError(f"empty range for randrange() ({first}, {limit}, {count})")
        return _between(first, limit - 1)
    if count <= 0:
        raise ValueError("empty range for randrange()")
    return first + stride * _between(0, count - 1)


def randint(a: Any, b: Any) -> int:
    return randrange(a, b + 1)


def choice(seq: Sequence[Any]) -> Any:
    if not len(seq):
        raise IndexError("Cannot choose from an empty sequence")
    return seq[_between(0, len(seq) - 1)]


def shuffle(x: list[Any]) -> None:
    for last in range(len(x) - 1, 0, -1):
        other = _between(0, last)
        x[last], x[other] = x[other], x[last]


def sample(population: Any, k: int, *, counts: Iterable[int] | None = None) -> list[Any]:
    from collections.abc import Sequence

    if not isinstance(population, Sequence):
        raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
    if counts is not None:
        population = _repeated(population, list(counts))
    if not 0 <= k <= len(population):
        raise ValueError("Sample larger than population or is negative")
    places: list[int] = []
    for taken in range(k):
        # Counting past the places that are taken keeps a huge range from being listed.
        place = _between(0, len(population) - 1 - taken)
        for earlier in sorted(places):
            place += earlier <= place
        places.append(place)
    return [population[place] for place in places]


def _repeated(population: Sequence[Any], counts: list[int]) -> list[Any]:
    if len(counts) != len(population):
        raise ValueError("The number of counts does not match the population")
    if not counts or not all(isinstance(count, int) and count >= 0 for count in counts):
        unsupported("random.sample() with these counts is not modelled")
    if sum(counts) == 0:
        raise ValueError("Total of counts must be greater than zero")
    return [population[at] for at in range(len(counts)) for _ in range(concrete(counts[at]))]


def choices(
    population: Sequence[Any], weights: Any = None, *, cum_weights: Any = None, k: int = 1
) -> list[Any]:
    from bisect import bisect
    from itertools import accumulate

    count = len(population)
    if weights is None and cum_weights is None:
        return [population[_between(0, max(count - 1, 0))] for _ in range(k)]
    if weights is not None and cum_weights is not None:
        raise TypeError("Cannot specify both weights and cumulative weights")
    sums = cum_weights if weights is None else list(accumulate(weights))
    if len(sums) != count:
        raise ValueError("The number of weights does not match the population")
    total = sums[-1] + 0.0
    if total <= 0:
        raise ValueError("Total of weights must be greater than zero")
    if total - total != 0:
        raise ValueError("Total of weights must be finite")
    return [population[bisect(sums, random() * total, 0, count - 1)] for _ in range(k)]


def normalvariate(mu: Any = 0.0, sigma: Any = 1.0) -> Any:
    # Draws from multiples of 2 ** -53 get no further from the mean than this.
    reach = 12.2
    deviation: float = _draw(float, sum([noise(2001 + at) for at in range(12)]) / 2006 - 6)
    assume(abs(deviation) <= reach)
    return mu + deviation * sigma


gauss = normalvariate


def expovariate(lambd: Any) -> Any:
    from math import log

    return -log(1.0 - random()) / lambd


class Random:
    """Draws as the module does. A subclass could replace the source of chance, so there is none."""

    def __init__(self, x: Any = None) -> None:
        seed(x)

    def __init_subclass__(cls) -> None:
        unsupported("a subclass of random.Random is not modelled")

    choice = staticmethod(choice)
    choices = staticmethod(choices)
    expovariate = staticmethod(expovariate)
    gauss = staticmethod(gauss)
    getrandbits = staticmethod(getrandbits)
    normalvariate = staticmethod(normalvariate)
    randbytes = staticmethod(randbytes)
    randint = staticmethod(randint)
    random = staticmethod(random)
    randrange = staticmethod(randrange)
    sample = staticmethod(sample)
    seed = staticmethod(seed)
    shuffle = staticmethod(shuffle)
    uniform = staticmethod(uniform)


SystemRandom = Random
