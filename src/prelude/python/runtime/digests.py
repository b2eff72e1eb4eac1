"""What all hash objects share."""

from __future__ import annotations

from _native import define, recall, remember
from runtime.buffers import to_bytes
from runtime.octets import open_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


def data_to_hash(value: Any) -> bytes:
    if isinstance(value, str):
        raise TypeError("Strings must be encoded before hashing")
    return to_bytes(value)


def open_digest(function: object, data: bytes, size: int) -> bytes:
    """Any bytes of that size, except that one function gives the same on the same data."""
    digest = open_bytes(size, "a digest of symbolic data")
    earlier = recall("digests") or ()
    for other_function, other_data, other in earlier:
        define((function != other_function) | (data != other_data) | (digest == other))
    remember("digests", (*earlier, (function, data, digest)))
    return digest


class Digest:
    """It keeps all its data, so that a fork copies no state of a library."""

    __unmodelled__ = ()
    __slots__ = ("_data", "_name", "_settings", "_sizes")
    _data: bytes
    _name: str
    _settings: Any
    _sizes: tuple[int, int]

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        raise TypeError(f"cannot create '{cls.__module__}.{cls.__name__}' instances")

    @classmethod
    def _begin(cls, name: str, sizes: tuple[int, int], settings: Any, data: bytes) -> Self:
        made = object.__new__(cls)
        made._name, made._sizes, made._settings, made._data = name, sizes, settings, data
        return made

    @property
    def name(self) -> str:
        return self._name

    @property
    def digest_size(self) -> int:
        return self._sizes[0]

    @property
    def block_size(self) -> int:
        return self._sizes[1]

    def update(self, data: Any, /) -> None:
        self._data += data_to_hash(data)

    def copy(self) -> Self:
        return self._begin(self._name, self._sizes, self._settings, self._data)

    def digest(self) -> bytes:
        raise NotImplementedError

    def hexdigest(self) -> str:
        return self.digest().hex()

    def __reduce__(self) -> Any:
        raise TypeError(f"cannot pickle '{type(self).__module__}.{type(self).__name__}' object")
