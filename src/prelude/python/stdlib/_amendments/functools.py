"""Where the fallback of `partial` differs from the one in C."""

from __future__ import annotations

import functools

from _native import get_own, recall, set_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FIELDS = ("func", "args", "keywords")
_create: Any = functools.partial.__new__
_set_state = functools.partial.__setstate__  # type: ignore[attr-defined]


class _ReadOnlyFields:
    """Methods for `partial`. They are in a class so that they bind."""

    @staticmethod
    def create(cls: Any, func: Any, /, *args: Any, **keywords: Any) -> Any:
        """The fallback takes anything that has a `func` for another `partial`."""
        if isinstance(func, functools.partial) or not callable(func):
            return _create(cls, func, *args, **keywords)
        made = _create(cls, len, *args, **keywords)
        set_own(made, "func", func)
        return made

    def assign(self, name: str, value: object) -> None:
        if name in _FIELDS and get_own(self, name) is not None:
            raise AttributeError("readonly attribute")
        object.__setattr__(self, name, value)

    def delete(self, name: str) -> None:
        if name == "__dict__":
            raise TypeError("cannot delete __dict__")
        if name in _FIELDS:
            raise AttributeError("readonly attribute")
        object.__delattr__(self, name)

    def restore(self, state: Any) -> None:
        former = [get_own(self, name) for name in _FIELDS]
        for name in _FIELDS:
            set_own(self, name)
        try:
            _set_state(self, state)
        except BaseException:
            for name, value in zip(_FIELDS, former, strict=True):
                set_own(self, name, value)
            raise


set_own(functools.partial, "__new__", vars(_ReadOnlyFields)["create"])
set_own(functools.partial, "__setattr__", _ReadOnlyFields.assign)
set_own(functools.partial, "__delattr__", _ReadOnlyFields.delete)
set_own(functools.partial, "__setstate__", _ReadOnlyFields.restore)
# As in CPython, importing `functools` anew gives the same class.
_accelerator = recall("sys.modules").get("_functools")
if _accelerator is not None and not hasattr(functools, "Placeholder"):
    set_own(_accelerator, "partial", functools.partial)
