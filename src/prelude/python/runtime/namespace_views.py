"""What `keys`, `values` and `items` give for `vars` and `__dict__`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _on_snapshot(method: str) -> Any:
    def forward(self: View, /, *operands: Any) -> Any:
        plain = [each._snapshot() if isinstance(each, View) else each for each in operands]
        return getattr(self._snapshot(), method)(*plain)

    return forward


class View:
    """It shows the namespace as it is at each use."""

    __unmodelled__ = ("mapping",)
    _part: str

    def __init__(self, namespace: Any) -> None:
        self._namespace = namespace

    def _snapshot(self) -> Any:
        return getattr(self._namespace.copy(), self._part)()

    def __iter__(self) -> Any:
        return self._namespace.__everypath_walk__(list(self._namespace.copy()), self._part)

    __contains__ = _on_snapshot("__contains__")
    __len__ = _on_snapshot("__len__")
    __repr__ = _on_snapshot("__repr__")
    __reversed__ = _on_snapshot("__reversed__")
    isdisjoint = _on_snapshot("isdisjoint")
    __eq__, __ne__ = _on_snapshot("__eq__"), _on_snapshot("__ne__")
    __lt__, __le__ = _on_snapshot("__lt__"), _on_snapshot("__le__")
    __gt__, __ge__ = _on_snapshot("__gt__"), _on_snapshot("__ge__")
    __and__, __rand__ = _on_snapshot("__and__"), _on_snapshot("__rand__")
    __or__, __ror__ = _on_snapshot("__or__"), _on_snapshot("__ror__")
    __sub__, __rsub__ = _on_snapshot("__sub__"), _on_snapshot("__rsub__")
    __xor__, __rxor__ = _on_snapshot("__xor__"), _on_snapshot("__rxor__")


class Keys(View):
    __unmodelled__ = View.__unmodelled__
    __everypath_stands_for__: type = type({}.keys())
    _part = "keys"


class Values(View):
    __unmodelled__ = View.__unmodelled__
    __everypath_stands_for__: type = type({}.values())
    _part = "values"


class Items(View):
    __unmodelled__ = View.__unmodelled__
    __everypath_stands_for__: type = type({}.items())
    _part = "items"


VIEWS = {"keys": Keys, "values": Values, "items": Items}
