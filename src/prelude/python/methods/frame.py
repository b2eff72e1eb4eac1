"""Methods and fields of frames."""

from __future__ import annotations

from _native import frame_owner, frame_variables, import_module, unsupported
from runtime.versions import LOCALS_ARE_SNAPSHOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class FrameLocalsProxy(dict):  # type: ignore[type-arg]
    __module__ = "builtins"

    def _refuse(self, /, *arguments: object, **keywords: object) -> Any:
        unsupported("changing a function's variables through f_locals is not modelled")

    __setitem__ = __delitem__ = __ior__ = pop = setdefault = update = _refuse


def local_names(frame: Any) -> Any:
    """What `locals()` gives there."""
    namespace, variables = frame_variables(frame)
    if variables is None:
        return frame.f_globals if namespace is None else namespace
    if namespace is None or LOCALS_ARE_SNAPSHOTS:
        namespace = {}
    for name, *value in variables:
        if value:
            namespace[name] = value[0]
        elif name in namespace:
            del namespace[name]
    return namespace


def f_locals(self: Any) -> Any:
    names = local_names(self)
    is_proxy = LOCALS_ARE_SNAPSHOTS and frame_variables(self)[1] is not None
    return FrameLocalsProxy(names) if is_proxy else names


def f_builtins(self: Any) -> Any:
    return vars(import_module("builtins"))


def clear(self: Any, /) -> None:
    is_running, generator = frame_owner(self)
    if is_running:
        raise RuntimeError("cannot clear an executing frame")
    if generator is None:
        return
    from _native import phase_of
    from runtime.resuming import SUSPENDED, shut

    if LOCALS_ARE_SNAPSHOTS and phase_of(generator) == SUSPENDED:
        raise RuntimeError("cannot clear a suspended frame")
    shut(generator)


def f_generator(self: Any) -> Any:
    return frame_owner(self)[1]
