"""`importlib`, on the engine's own import statement. Its submodules run from their source."""

from __future__ import annotations

from _native import import_module as _import
from _native import is_importing, require_known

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
    module = _import(name)
    if not is_importing():
        # The name may be an input, and then nothing says that such a package exists.
        require_known(module)
    return module


def invalidate_caches() -> None:
    pass


def _make_spec(name: str, file: str | None, folders: list[str] | None) -> Any:
    from importlib.machinery import BuiltinImporter, ModuleSpec, SourceFileLoader

    loader: Any = SourceFileLoader(name, file) if file else None if folders else BuiltinImporter
    spec = ModuleSpec(name, loader, origin=file or (None if folders else "built-in"))
    spec.submodule_search_locations = folders
    spec.has_location = file is not None
    return spec


def _spec_of(module: Any) -> Any:
    if module.__name__ == "__main__":
        return None
    file, folders = getattr(module, "__file__", None), getattr(module, "__path__", None)
    return _make_spec(module.__name__, file, folders)


__import__ = __import__
