"""A weak dict drops its dead entries before it counts or lists them. `_weakref` says why."""

from __future__ import annotations

from _weakref import _settle  # type: ignore[attr-defined]
from weakref import WeakKeyDictionary, WeakValueDictionary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _settle_before(cls: type, names: tuple[str, ...], references: Any) -> None:
    def settling(method: Any) -> Any:
        def settled(self: Any) -> Any:
            _settle(references(self.data))
            return method(self)

        return settled

    for name in names:
        setattr(cls, name, settling(getattr(cls, name)))


_settle_before(WeakKeyDictionary, ("__len__", "keyrefs"), dict.keys)
_settle_before(WeakValueDictionary, ("__len__", "itervaluerefs", "valuerefs"), dict.values)
