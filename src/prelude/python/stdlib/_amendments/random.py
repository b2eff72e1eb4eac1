"""Where `random` draws until a number fits, a generator without a seed makes one choice."""

from __future__ import annotations

import _random
import random

from _native import recall, remember

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_Random: Any = random.Random
_System: Any = random.SystemRandom
_source: Any = _random

_below_by_bits = _Random._randbelow_with_getrandbits
_sample, _choices = _Random.sample, _Random.choices


def _is_ours(generator: Any, method: str) -> bool:
    """Whether a subclass or a mock has not replaced it."""
    return getattr(getattr(generator, method), "__func__", None) is getattr(_random.Random, method)


def _is_free(generator: Any, method: str) -> bool:
    return generator.__everypath_twister__ is None and _is_ours(generator, method)


def _randbelow(self: Any, n: int) -> Any:
    if type(n) is int and n > 0 and _is_ours(self, "getrandbits"):
        return _source._below(self, n)
    return _below_by_bits(self, n)


def sample(self: Any, population: Any, k: int, *, counts: Any = None) -> Any:
    if not _is_free(self, "getrandbits"):
        return _sample(self, population, k, counts=counts)
    outer = recall("random.taken")
    remember("random.taken", ())
    try:
        return _sample(self, population, k, counts=counts)
    finally:
        remember("random.taken", outer)


def choices(
    self: Any, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
) -> Any:
    if weights is None and cum_weights is None and _is_free(self, "random"):
        count = len(population)
        if count > 0:
            return [population[_source._place(self, count)] for _ in range(k)]
    return _choices(self, population, weights, cum_weights=cum_weights, k=k)


def _normal(name: str, reach: float) -> Any:
    """Fractions that are multiples of 2 ** -53 lead no further from the mean than `reach`."""
    exactly = getattr(_Random, name)

    def draw(self: Any, mu: Any = 0.0, sigma: Any = 1.0) -> Any:
        if _is_free(self, "random"):
            return _source._note(self, name, mu + _source._deviation(reach) * sigma)
        before = recall("random.draws")
        value = exactly(self, mu, sigma)
        remember("random.draws", before)
        return _source._note(self, name, value)

    draw.__name__ = name
    return draw


_Random._randbelow = _Random._randbelow_with_getrandbits = _System._randbelow = _randbelow
_Random.sample, _Random.choices = sample, choices
_Random.gauss, _Random.normalvariate = _normal("gauss", 8.6), _normal("normalvariate", 12.2)
_System.random, _System.getrandbits = _random.Random.random, _random.Random.getrandbits
for _name in ("sample", "choices", "gauss", "normalvariate"):
    setattr(random, _name, getattr(random._inst, _name))
