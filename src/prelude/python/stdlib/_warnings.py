"""The module `_warnings`. A warning that only standard error would show leaves no trace."""

from __future__ import annotations

from _native import current_frame, is_importing, recall, type_name, unknown, unsupported
from runtime.sequences import to_c_int, to_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

filters: list[Any] = [
    ("default", None, DeprecationWarning, "__main__", 0),
    ("ignore", None, DeprecationWarning, None, 0),
    ("ignore", None, PendingDeprecationWarning, None, 0),
    ("ignore", None, ImportWarning, None, 0),
    ("ignore", None, ResourceWarning, None, 0),
]
_defaultaction = "default"
_onceregistry: dict[Any, Any] = {}
_warnings_context = unknown("filters that belong to a context are not modelled")

_ACTIONS = ("error", "ignore", "always", "all", "default", "module", "once")
_filters_version = 0


def _filters_mutated() -> None:
    global _filters_version
    _filters_version += 1


_filters_mutated_lock_held = _filters_mutated


def _acquire_lock() -> None:
    pass


_release_lock = _acquire_lock


def _is_whole(module: object) -> bool:
    return hasattr(module, "filters") and hasattr(module, "_showwarnmsg")


def _setting(name: str, default: Any) -> Any:
    """The module `warnings` may have bound the name anew."""
    module = recall("sys.modules").get("warnings")
    if name == "filters" and not is_importing() and module is not None and not _is_whole(module):
        unsupported("deleting the settings of the module warnings is not modelled")
    return getattr(module, name, default)


def _is_own(function: object) -> bool:
    return getattr(function, "__module__", None) in ("warnings", "_py_warnings")


def _is_observed() -> bool:
    """Whether the program can tell that a warning is shown."""
    modules = recall("sys.modules")
    sys, warnings = modules.get("sys"), modules.get("warnings")
    if sys is not None and sys.stderr is not sys.__stderr__:
        return True
    hooks = ("showwarning", "formatwarning", "_showwarnmsg", "_showwarnmsg_impl")
    return warnings is not None and not all([_is_own(getattr(warnings, h, None)) for h in hooks])


def _may_raise(category: Any) -> bool:
    if _setting("defaultaction", _defaultaction) != "default":
        return True
    for entry in _setting("filters", filters):
        if entry[0] not in _ACTIONS[1:] and issubclass(category, entry[2]):
            return True
    return False


def _matches(pattern: Any, text: Any) -> bool:
    return pattern is None or bool(pattern == text if type(pattern) is str else pattern.match(text))


def _action_for(category: Any, text: Any, module: Any, line: int) -> str:
    for action, message, kind, modules, wanted_line in _setting("filters", filters):
        is_here = issubclass(category, kind) and wanted_line in (0, line)
        if is_here and _matches(modules, module) and _matches(message, text):
            return action  # type: ignore[no-any-return]
    return _setting("defaultaction", _defaultaction)  # type: ignore[no-any-return]


def _has_seen(registry: dict[Any, Any], key: tuple[Any, ...], *, marks: bool) -> bool:
    if registry.get("version") != _filters_version:
        registry.clear()
        registry["version"] = _filters_version
    if registry.get(key):
        return True
    if marks:
        registry[key] = True
    return False


def _is_repeat(action: str, registry: Any, text: Any, category: Any, line: int) -> bool:
    if action in ("always", "all"):
        return False
    if registry is not None:
        registry[text, category, line] = True
    if action == "once":
        seen = _setting("onceregistry", _onceregistry) if registry is None else registry
        return _has_seen(seen, (text, category), marks=True)
    if action == "module" and registry is not None:
        return _has_seen(registry, (text, category, 0), marks=True)
    return False


def warn_explicit(
    message: Any,
    category: Any,
    filename: str,
    lineno: int,
    module: Any = ...,
    registry: Any = None,
    module_globals: Any = None,
    source: Any = None,
) -> None:
    if not isinstance(filename, str):
        raise TypeError(
            f"warn_explicit() argument 'filename' must be str, not {type_name(filename)}"
        )
    line = to_c_int(lineno)
    if module_globals is not None and not isinstance(module_globals, dict):
        raise TypeError(f"module_globals must be a dict, not '{type_name(module_globals)}'")
    if module is None:
        return
    if registry is not None and not isinstance(registry, dict):
        raise TypeError("'registry' must be a dict or None")
    if module is ...:
        module = filename.removesuffix(".py") if filename else "<unknown>"
    if isinstance(message, Warning):
        text, category = str(message), type(message)
    else:
        text, message = message, category(message)
    if registry is not None and _has_seen(registry, (text, category, line), marks=False):
        return
    action = _action_for(category, text, module, line)
    if action == "error":
        raise message
    if action == "ignore" or _is_repeat(action, registry, text, category, line):
        return
    if action not in _ACTIONS:
        raise RuntimeError(f"Unrecognized action ({action!r}) in warnings.filters")
    if _is_observed():
        import warnings

        details = warnings.WarningMessage(message, category, filename, line, None, None, source)
        warnings._showwarnmsg(details)  # type: ignore[attr-defined]


def _blamed_frame(level: int, skipped: tuple[str, ...]) -> Any:
    frame = current_frame(0)
    for _ in range(level - 1):
        frame = frame and frame.f_back
        while frame and skipped and frame.f_code.co_filename.startswith(skipped):
            frame = frame.f_back
    return frame


def warn(
    message: Any,
    category: Any = None,
    stacklevel: int = 1,
    source: Any = None,
    *,
    skip_file_prefixes: tuple[str, ...] = (),
) -> None:
    level = to_count(stacklevel)
    if isinstance(message, Warning):
        category = type(message)
    elif category is None:
        category = UserWarning
    elif not (isinstance(category, type) and issubclass(category, Warning)):
        raise TypeError(f"category must be a Warning subclass, not '{type_name(category)}'")
    if not _may_raise(category) and not _is_observed():
        # The class of the warning may have code of its own, which can fail.
        _ = str(message) if isinstance(message, Warning) else category(message)
        return
    frame = _blamed_frame(max(level, 2) if skip_file_prefixes else level, skip_file_prefixes)
    if frame is None:
        # The caller of the function under analysis, which may lie anywhere.
        if any([entry[3] not in (None, "__main__") for entry in _setting("filters", filters)]):
            unsupported("a filter for the module of an unknown caller is not modelled")
        warn_explicit(message, category, "sys", 1, "sys", _unknown_callers_registry, None, source)
        return
    names = frame.f_globals
    registry = names.setdefault("__warningregistry__", {})
    module = names.get("__name__", "<string>")
    place = frame.f_code.co_filename, frame.f_lineno
    warn_explicit(message, category, *place, module, registry, None, source)


_unknown_callers_registry: dict[Any, Any] = {}
