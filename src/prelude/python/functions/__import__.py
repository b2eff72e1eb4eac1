"""`__import__`."""

from __future__ import annotations

from _native import import_module, is_module, is_unknown, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _package_of(globals: Any) -> Any:
    package = globals.get("__package__") if isinstance(globals, dict) else None
    if not isinstance(package, str):
        unsupported("a relative __import__() without __package__ is not modelled")
    if not package:
        raise ImportError("attempted relative import with no known parent package")
    return package


def __import__(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    if not isinstance(name, str):
        raise TypeError("module name must be a string")
    if level < 0:
        raise ValueError("level must be >= 0")
    if name.startswith("."):
        unsupported("__import__() of a name that begins with a dot is not modelled")
    package = _package_of(globals) if level > 0 else None
    resolve = import_module("importlib").import_module
    module = resolve("." * level + name, package)
    if not fromlist:
        return resolve("." * level + name.partition(".")[0], package)
    if not is_unknown(module) and hasattr(module, "__path__"):
        for wanted in fromlist:
            for part in getattr(module, "__all__", ()) if wanted == "*" else (wanted,):
                if not hasattr(module, part) and is_module(f"{module.__name__}.{part}"):
                    import_module(f"{module.__name__}.{part}")
    return module
