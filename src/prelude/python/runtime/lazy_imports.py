"""`lazy import`: a global stays unbound until it is missed, and is imported then."""

from __future__ import annotations

from _native import current_frame, get_own, import_module, set_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_KEY = "__everypath_lazy_imports__"


class LazyImports:
    def __init__(self, module: Any) -> None:
        self.module = module
        self.waiting: dict[str, list[Any]] = {}

    def resolve(self, name: str) -> Any:
        # `lazy import a.b` and `lazy import a.c` both bind `a`.
        values = [importer() for importer in self.waiting[name]]
        self.waiting.pop(name, None)
        set_own(self.module, name, values[-1])
        return values[-1]

    def __call__(self, name: str) -> Any:
        if name in self.waiting:
            return self.resolve(name)
        hook = get_own(self.module, "__getattr__")
        if hook is None:
            raise AttributeError(f"module '{self.module.__name__}' has no attribute '{name}'")
        return hook(name)


def postpone(name: str, importer: Any) -> None:
    module = current_frame(0).f_globals.__everypath_holder__
    if get_own(module, _KEY) is None:
        set_own(module, _KEY, LazyImports(module))
    waiting = get_own(module, _KEY).waiting
    waiting[name] = [*waiting.get(name, ()), importer]
    set_own(module, name)


def load_global(module: Any, name: str) -> Any:
    imports = get_own(module, _KEY)
    if name in imports.waiting:
        return imports.resolve(name)
    if not hasattr(import_module("builtins"), name):
        raise NameError(f"name '{name}' is not defined", name=name)
    return getattr(import_module("builtins"), name)
