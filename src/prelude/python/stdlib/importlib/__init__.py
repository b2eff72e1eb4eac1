"""`importlib`, on the engine's own import statement. Its submodules run from their source."""

from __future__ import annotations

from _native import import_module as _import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["__import__", "import_module", "invalidate_caches", "reload"]


def import_module(name: str, package: str | None = None) -> Any:
    rest = name.lstrip(".")
    level = len(name) - len(rest)
    if level > 0:
        if not package:
            raise TypeError(
                f"the 'package' argument is required to perform a relative import for {name!r}"
            )
        parts = package.rsplit(".", level - 1)
        if len(parts) < level:
            raise ImportError("attempted relative import beyond top-level package")
        name = f"{parts[0]}.{rest}" if rest else parts[0]
    if not name:
        raise ValueError("Empty module name")
    return _import(name)


def invalidate_caches() -> None:
    pass


def _spec_of(module: Any) -> Any:
    from importlib.machinery import BuiltinImporter, ModuleSpec, SourceFileLoader

    name, file = module.__name__, getattr(module, "__file__", None)
    if name == "__main__":
        return None
    loader: Any = SourceFileLoader(name, file) if file else BuiltinImporter
    spec = ModuleSpec(name, loader, origin=file or "built-in")
    spec.submodule_search_locations = getattr(module, "__path__", None)
    spec.has_location = file is not None
    return spec


__import__ = __import__
