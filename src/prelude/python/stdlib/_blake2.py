"""BLAKE2, by RFC 7693. Nettle lacks it."""

from __future__ import annotations

from _native import integer_root, is_constant_text
from runtime.buffers import to_bytes
from runtime.digests import Digest, data_to_hash, open_digest
from runtime.sequences import to_c_int, to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

BLAKE2B_MAX_DIGEST_SIZE = BLAKE2B_MAX_KEY_SIZE = 64
BLAKE2S_MAX_DIGEST_SIZE = BLAKE2S_MAX_KEY_SIZE = 32
BLAKE2B_PERSON_SIZE = BLAKE2B_SALT_SIZE = 16
BLAKE2S_PERSON_SIZE = BLAKE2S_SALT_SIZE = 8

# In hexadecimal digits: the order of the message's words in each round, and the words of the
# state that each step mixes.
_SCHEDULE = (
    "0123456789abcdef",
    "ea489fd61c02b753",
    "b8c052fdae367194",
    "7931dcbe265a40f8",
    "905724afe1bc683d",
    "2c6a0b834d75fe19",
    "c51fed4a0763928b",
    "db7ec13950f4862a",
    "6fe9b308c2d714a5",
    "a2847615fb9e3cd0",
)
_STEPS = ("048c", "159d", "26ae", "37bf", "05af", "16bc", "278d", "349e")


def _words(data: bytes, size: int) -> list[int]:
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def _field(name: str, value: Any, size: int, low: int = 0, high: int | None = None) -> bytes:
    number = to_index(value) if high is None else to_c_int(value)
    if number < low or (high is not None and number > high):
        raise ValueError(f"{name} is out of range")
    return number.to_bytes(size, "little")


def _padded(name: str, data: bytes, size: int) -> bytes:
    if len(data) > size:
        raise ValueError(f"maximum {name} length is {size} bytes")
    return data.ljust(size, b"\0")


class _Blake2(Digest):
    __unmodelled__ = ()
    __slots__ = ()
    _WORD_SIZE: int
    _ROUNDS: int
    _ROTATIONS: tuple[int, ...]

    def __new__(
        cls,
        data: Any = b"",
        /,
        *,
        digest_size: Any = ...,
        key: Any = b"",
        salt: Any = b"",
        person: Any = b"",
        fanout: int = 1,
        depth: int = 1,
        leaf_size: int = 0,
        node_offset: int = 0,
        node_depth: int = 0,
        inner_size: int = 0,
        last_node: bool = False,
        usedforsecurity: bool = True,
    ) -> Self:
        word, key = cls._WORD_SIZE, to_bytes(key)
        size = 8 * word if digest_size is ... else digest_size
        padded_key = _padded("key", key, 8 * word) + bytes(8 * word)
        parameters = (
            _field("digest_size", size, 1, 1, 8 * word)
            + bytes([len(key)])
            + _field("fanout", fanout, 1, 0, 255)
            + _field("depth", depth, 1, 1, 255)
            + _field("leaf_size", leaf_size, 4)
            + _field("node_offset", node_offset, 8 if word == 8 else 6)
            + _field("node_depth", node_depth, 1, 0, 255)
            + _field("inner_size", inner_size, 1, 0, 8 * word)
        ).ljust(4 * word, b"\0")
        parameters += _padded("salt", to_bytes(salt), 2 * word)
        parameters += _padded("person", to_bytes(person), 2 * word)
        data = (padded_key if key else b"") + data_to_hash(data)
        name = "blake2b" if word == 8 else "blake2s"
        return cls._begin(name, (to_index(size), 16 * word), (parameters, bool(last_node)), data)

    def _mix(self, work: list[int], message: list[int]) -> None:
        bits = 8 * self._WORD_SIZE
        mask = (1 << bits) - 1
        for number in range(self._ROUNDS):
            for at, choice in enumerate(_SCHEDULE[number % 10]):
                a, b, c, d = [int(digit, 16) for digit in _STEPS[at // 2]]
                first, second = self._ROTATIONS[at % 2 * 2 :][:2]
                work[a] = (work[a] + work[b] + message[int(choice, 16)]) & mask
                mixed = work[d] ^ work[a]
                work[d] = (mixed >> first | mixed << (bits - first)) & mask
                work[c] = (work[c] + work[d]) & mask
                mixed = work[b] ^ work[c]
                work[b] = (mixed >> second | mixed << (bits - second)) & mask

    def digest(self) -> bytes:
        (parameters, is_last_node), data = self._settings, self._data
        if not (is_constant_text(parameters) and is_constant_text(data)):
            return open_digest(self._settings, data, self.digest_size)
        word, block = self._WORD_SIZE, self.block_size
        mask = 256**word - 1
        start = [
            integer_root(prime << (16 * word)) & mask for prime in (2, 3, 5, 7, 11, 13, 17, 19)
        ]
        state = [left ^ right for left, right in zip(start, _words(parameters, word))]
        for at in range(0, max(len(data), 1), block):
            work = state + start
            work[12] ^= min(at + block, len(data))
            if at + block >= len(data):
                work[14] ^= mask
                work[15] ^= mask * is_last_node
            self._mix(work, _words(data[at : at + block].ljust(block, b"\0"), word))
            state = [state[each] ^ work[each] ^ work[each + 8] for each in range(8)]
        return b"".join([each.to_bytes(word, "little") for each in state])[: self.digest_size]


class blake2b(_Blake2):
    __unmodelled__ = ()
    __slots__ = ()
    MAX_DIGEST_SIZE = MAX_KEY_SIZE = BLAKE2B_MAX_KEY_SIZE
    PERSON_SIZE = SALT_SIZE = BLAKE2B_SALT_SIZE
    _WORD_SIZE, _ROUNDS, _ROTATIONS = 8, 12, (32, 24, 16, 63)


class blake2s(_Blake2):
    __unmodelled__ = ()
    __slots__ = ()
    MAX_DIGEST_SIZE = MAX_KEY_SIZE = BLAKE2S_MAX_KEY_SIZE
    PERSON_SIZE = SALT_SIZE = BLAKE2S_SALT_SIZE
    _WORD_SIZE, _ROUNDS, _ROTATIONS = 4, 10, (16, 12, 8, 7)
