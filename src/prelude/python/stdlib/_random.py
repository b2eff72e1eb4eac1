"""The module `_random`: a source of choices, or with a seed the Mersenne Twister."""

from __future__ import annotations

from _native import (
    assume,
    choose,
    class_of,
    is_constant_number,
    is_importing,
    noise,
    over_approximate,
    recall,
    remember,
    under_approximate,
    unsupported,
)
from runtime.reproducer import contribute, project_globals
from runtime.sequences import to_c_int, to_index
from runtime.versions import GETRANDBITS_TAKES_64_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from runtime.reproducer import Script

__everypath_complete__ = True

_WORDS, _SHIFT, _MASK = 624, 397, 0xFFFFFFFF


def _spread(words: list[int], multiplier: int, addends: list[int], at: int) -> int:
    """Stirs each word into the next, round the ring."""
    for addend in addends:
        before = words[at - 1]
        stirred = words[at] ^ (before ^ before >> 30) * multiplier
        words[at] = (stirred + (-at if addend < 0 else addend)) & _MASK
        at += 1
        if at == _WORDS:
            words[0], at = words[-1], 1
    return at


def _words_for(seed: int) -> list[int]:
    key = [seed >> shift & _MASK for shift in range(0, max(seed.bit_length(), 1), 32)]
    words = [19650218]
    for at in range(1, _WORDS):
        words.append((1812433253 * (words[-1] ^ words[-1] >> 30) + at) & _MASK)
    size = len(key)
    at = _spread(words, 1664525, [key[i % size] + i % size for i in range(max(_WORDS, size))], 1)
    _spread(words, 1566083941, [-1] * (_WORDS - 1), at)
    words[0] = 0x80000000
    return words


def _twist(words: list[int]) -> None:
    for at in range(_WORDS):
        joined = words[at] & 0x80000000 | words[at + 1 - _WORDS] & 0x7FFFFFFF
        words[at] = words[at + _SHIFT - _WORDS] ^ joined >> 1 ^ 0x9908B0DF * (joined & 1)


class _Twister:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.words: list[int] = []  # made at the first draw
        self.taken = _WORDS
        # Each call of a function finds it where the last one has left it.
        self.outlives_calls = is_importing()

    def state(self) -> list[int]:
        if not self.words:
            self.words = _words_for(self.seed)
        return self.words

    def word(self) -> int:
        words = self.state()
        if self.taken >= _WORDS:
            _twist(words)
            self.taken = 0
        word = words[self.taken]
        self.taken += 1
        word ^= word >> 11
        word ^= word << 7 & 0x9D2C5680
        word ^= word << 15 & 0xEFC60000
        return word ^ word >> 18

    def bits(self, count: int) -> int:
        number = 0
        for shift in range(0, count, 32):
            number |= self.word() >> max(32 - (count - shift), 0) << shift
        return number

    def fraction(self) -> float:
        return ((self.word() >> 5) * 2**26 + (self.word() >> 6)) / 2**53

    def below(self, limit: int) -> int:
        while (number := self.bits(limit.bit_length())) >= limit:
            pass
        return number


_LEFT_OPEN: Any = object()  # stands for a twister whose state the path does not know


def _choice_below(limit: int, usual: int | None = None) -> int:
    number: int = choose(int, noise(limit) if usual is None else usual)
    assume((number >= 0) & (number < limit))
    return number


def _choice_of_fraction(usual: float | None = None) -> float:
    number: float = choose(float, noise(2**53) / 2**53 if usual is None else usual)
    # Taking it from one and back keeps exactly the multiples of 2 ** -53.
    assume((number >= 0) & (number < 1) & (1 - (1 - number) == number))
    return abs(number)


def _deviation(reach: float) -> float:
    number: float = choose(float, sum([noise(2001 + at) for at in range(12)]) / 2006 - 6)
    assume(abs(number) <= reach)
    return number


def _choice(limit: int | None, usual: Any = None) -> Any:
    return _choice_of_fraction(usual) if limit is None else _choice_below(limit, usual)


def _draw(generator: Random, limit: int | None, exactly: Any) -> Any:
    """An int below `limit`, or else a fraction. `exactly` takes it from a twister."""
    twister = generator.__everypath_twister__
    if twister is None:
        return _choice(limit)
    if twister is not _LEFT_OPEN and (limit is None or is_constant_number(limit)):
        first = exactly(twister)
        if not twister.outlives_calls or is_importing():
            return first
        drawn = _choice(limit, first)
        if drawn == first:
            return first
    else:
        drawn = _choice(limit)
    generator.__everypath_twister__ = _LEFT_OPEN
    over_approximate("a draw after a fixed seed is left open")
    return drawn


def _below(generator: Random, limit: int) -> Any:
    taken = recall("random.taken")  # by a `sample` that is under way, which would draw again
    if taken is None or generator.__everypath_twister__ is not None:
        number = _draw(generator, limit, lambda twister: twister.below(limit))
    else:
        usual = noise(limit)
        if is_constant_number(limit) and all([is_constant_number(each) for _, each in taken]):
            while (limit, usual) in taken:
                usual = (usual + 1) % limit
        number = _choice_below(limit, usual)
        for earlier_limit, earlier in taken:
            assume((limit != earlier_limit) | (number != earlier))
        remember("random.taken", (*taken, (limit, number)))
    return _note(generator, "_randbelow", number)


def _place(generator: Random, count: int) -> int:
    """`floor(random() * count)` of a generator without a seed."""
    place = _choice_below(count)
    if is_constant_number(place) and is_constant_number(count):
        _note(generator, "random", (place + 0.5) / count)
    return place


def _note(generator: Random, method: str, value: Any) -> Any:
    """Keeps what a replay draws, for the reproducer."""
    if type(value) in (int, float) and is_constant_number(value) and not is_importing():
        remember("random.draws", (recall("random.draws"), type(generator), method, value))
        if generator.__everypath_twister__ is None:
            contribute(_patch_draws)
    return value


def _patch_draws(script: Script) -> None:
    import random

    results: dict[tuple[str, str], list[Any]] = {}
    draws = recall("random.draws")
    while draws is not None:
        draws, kind, method, value = draws
        is_own = issubclass(kind, random.SystemRandom) and method not in ("gauss", "normalvariate")
        results.setdefault(("SystemRandom" if is_own else "Random", method), []).append(value)
    script.imports("random")
    for (owner, method), values in results.items():
        script.enter(f'mock.patch("random.{owner}.{method}", side_effect={values[::-1]!r})')
        if owner == "Random" and hasattr(random, method):
            for name in _names_of(getattr(random, method)):
                script.enter(f'mock.patch("{name}", random.Random.{method})')


def _names_of(function: Any) -> list[str]:
    """Where a bound method lies, which a patch of its class would not reach."""
    return [f"random.{function.__name__}"] + [
        name
        for name, value in project_globals()
        if class_of(value) is class_of(function) and value == function
    ]


_seeds_made = 0


def _some_seed() -> int:
    global _seeds_made
    _seeds_made += 1
    return _seeds_made


class Random:
    __slots__ = ("__everypath_twister__",)
    __unmodelled__ = ()
    __everypath_twister__: Any  # None while it has no seed

    def __new__(cls, /, *arguments: object, **keywords: object) -> Any:
        made = object.__new__(cls)
        made.__everypath_twister__ = None
        return made

    def __init__(self, seed: Any = None, /) -> None:
        Random.seed(self, seed)

    def seed(self, n: Any = None, /) -> None:
        if n is None:
            self.__everypath_twister__ = None
            return
        number = abs(int.__int__(n)) if isinstance(n, int) else hash(n) % 2**64
        self.__everypath_twister__ = _Twister(number) if is_constant_number(number) else _LEFT_OPEN

    def random(self) -> Any:
        return _note(self, "random", _draw(self, None, _Twister.fraction))

    def getrandbits(self, k: Any, /) -> Any:
        count = to_index(k) if GETRANDBITS_TAKES_64_BITS else to_c_int(k)
        if count < 0:
            raise ValueError("number of bits must be non-negative")
        if count >= 2**64:
            raise OverflowError("Python int too large for C uint64_t")
        if count >= 2**31:
            unsupported("drawing billions of bits is not modelled")
        number = _draw(self, 1 << count, lambda twister: twister.bits(count))
        return _note(self, "getrandbits", number)

    def getstate(self) -> tuple[int, ...]:
        twister = self.__everypath_twister__
        if twister is None:
            # Whatever state it has, the draws repeat once that is put back.
            twister = self.__everypath_twister__ = _Twister(_some_seed())
            under_approximate("one possible state of a generator stands for all")
            over_approximate("one possible state of a generator stands for all")
        if twister is _LEFT_OPEN:
            unsupported("the state of a generator with a symbolic seed is not modelled")
        if twister.outlives_calls and not is_importing():
            under_approximate("a generator is taken to be as the import left it")
        return (*twister.state(), twister.taken)

    def setstate(self, state: Any, /) -> None:
        if not isinstance(state, tuple):
            raise TypeError("state vector must be a tuple")
        if len(state) != _WORDS + 1:
            raise ValueError("state vector is the wrong size")
        if not all([isinstance(word, int) for word in state]):
            raise TypeError("an integer is required")
        if not all([0 <= word < 2**64 for word in state[:-1]]):
            raise OverflowError("Python int too large to convert to C unsigned long")
        if not 0 <= state[-1] <= _WORDS:
            raise ValueError("invalid state")
        twister = self.__everypath_twister__ = _Twister(0)
        twister.words, twister.taken = [word & _MASK for word in state[:-1]], state[-1]
