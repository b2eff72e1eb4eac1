"""The parts of the import statement that may run a program's own code."""

from __future__ import annotations

from _native import (
    import_module,
    is_model,
    is_module,
    is_project,
    is_tool_of_model,
    is_unknown,
    module_not_found,
    own_attributes,
    recall,
    set_own,
    unknown,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The globals under which model/unknown.h looks for names that may have been bound.
_UNKNOWN_NAMES, _UNLISTED_NAMES = "*", "*?"


def import_from(module: Any, name: str) -> Any:
    """For a name that the module does not hold as it stands."""
    submodule = f"{module.__name__}.{name}"
    if is_model(module):
        if is_module(submodule):
            return import_module(submodule)
        own = own_attributes(module)
        if "__getattr__" not in own and "__everypath_complete__" not in own:
            return unknown(f"{submodule} is not modelled")
    names = own_attributes(module)
    is_open = _UNKNOWN_NAMES in names or _UNLISTED_NAMES in names
    if not is_open and hasattr(module, name):
        return getattr(module, name)
    if is_module(submodule):
        return import_module(submodule)
    if is_open:
        return names.get(_UNKNOWN_NAMES, names.get(_UNLISTED_NAMES))
    if "__path__" in names and (found := _from_finders(submodule, module)) is not None:
        return found
    place = names.get("__file__") or "unknown location"
    raise ImportError(f"cannot import name '{name}' from '{module.__name__}' ({place})")


def import_all(source: Any, importer: Any) -> None:
    if is_unknown(source):
        _import_unknown_names(source, importer)
        return
    names = own_attributes(source)
    if "__all__" in names or (not is_model(source) and hasattr(source, "__all__")):
        for name in source.__all__:
            set_own(importer, name, names[name] if name in names else import_from(source, name))
        return
    for name, value in names.items():
        if name[0] != "_" and not is_tool_of_model(source, name):
            set_own(importer, name, value)
    if is_model(source) and not names.get("__everypath_complete__"):
        reason = f"a name that may come from {source.__name__} is not modelled"
        set_own(importer, _UNLISTED_NAMES, unknown(reason))


def _import_unknown_names(source: Any, importer: Any) -> None:
    # A library is trusted not to hide its own names or a built-in in this way.
    if not is_project(importer):
        set_own(importer, _UNLISTED_NAMES, source)
        return
    for name in own_attributes(importer):
        if name[0] != "_":
            set_own(importer, name, source)
    set_own(importer, _UNKNOWN_NAMES, source)


def ask_finders(name: str, parent: Any, wanted: str) -> Any:
    """A module that no folder holds may come from a finder that the program has added.

    The statement is after `wanted`, which is that module or lies inside it.
    """
    found = _from_finders(name, parent)
    if found is None:
        return module_not_found(name, parent)
    return found if name == wanted else import_module(wanted)


def _from_finders(name: str, parent: Any) -> Any:
    for finder in recall("sys.meta_path") or ():
        spec = finder.find_spec(name, getattr(parent, "__path__", None), None)
        if spec is not None:
            module = import_module("importlib._bootstrap")._load_unlocked(spec)
            if parent is not None:
                setattr(parent, name.rpartition(".")[2], module)
            return module
    return None


def describe(module: Any, attribute: str) -> Any:
    """`__spec__` or `__loader__`, which are made when they are first read."""
    spec = import_module("importlib")._spec_of(module)
    set_own(module, "__spec__", spec)
    set_own(module, "__loader__", spec and spec.loader)
    return getattr(module, attribute)
