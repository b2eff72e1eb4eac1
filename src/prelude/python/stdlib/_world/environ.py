"""`os.environ` and `os.environb`, whose variables come into being as they are asked for."""

from __future__ import annotations

import os

from _native import is_unknown, type_name
from stdlib._world import variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class _Environ(os._Environ):  # type: ignore[type-arg]
    __module__ = "os"
    __unmodelled__ = ("_data", "decodekey", "decodevalue", "encodekey", "encodevalue")

    def __init__(self, kind: type) -> None:
        self._kind = kind

    def _inward(self, given: Any) -> str:
        if not isinstance(given, self._kind):
            raise TypeError(f"{self._kind.__name__} expected, not {type_name(given)}")
        if not given.isascii():  # type: ignore[attr-defined]
            os.fsencode(given)  # type: ignore[arg-type]  # it refuses most surrogates
        return os.fsdecode(given)  # type: ignore[arg-type]

    def _outward(self, held: Any) -> Any:
        return held if self._kind is str else os.fsencode(held)

    def get(self, key: Any, default: Any = None) -> Any:
        value = variables.look_up(self._inward(key))
        return default if not is_unknown(value) and value is None else self._outward(value)

    def __getitem__(self, key: Any) -> Any:
        value = self.get(key)
        if not is_unknown(value) and value is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: object) -> Any:
        value = self.get(key)
        return value if is_unknown(value) else value is not None

    def __setitem__(self, key: Any, value: Any) -> None:
        name = self._inward(key)
        if not is_unknown(value):
            value = self._inward(value)
            os.putenv(name, value)
        variables.assign(name, value)

    def __delitem__(self, key: Any) -> None:
        self[key]
        variables.assign(self._inward(key), None)

    def __iter__(self) -> Iterator[Any]:
        return iter([self._outward(name) for name in variables.names()])

    def __len__(self) -> int:
        return len(variables.names())

    def __repr__(self) -> str:
        return f"environ({dict(self)!r})"


environ = _Environ(str)
environb = _Environ(bytes)
