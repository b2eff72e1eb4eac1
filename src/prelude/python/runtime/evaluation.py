"""What `compile`, `exec` and `eval` share."""

from __future__ import annotations

from _native import (
    code_type,
    compile_text,
    current_frame,
    function_from,
    import_module,
    module_over,
    own_attributes,
    payload,
    rebuild_function,
    set_own,
    special,
    store_field,
    takes_namespace,
    type_name,
)
from runtime.namespaces import Namespace
from runtime.octets import to_encodable
from runtime.versions import NUL_IS_A_SYNTAX_ERROR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


MODES = ("exec", "eval", "single")
FUTURE_ANNOTATIONS = 0x1000000
ONLY_AST = 0x400
_CODE: Any = code_type()
_CELL = type((lambda captured: lambda: captured)(0).__closure__[0])  # type: ignore[index]


def source_text(source: Any, caller: str, accepted: str) -> Any:
    """As a plain str or bytes."""
    if isinstance(source, (str, bytes)):
        return payload(source)
    from runtime.buffers import is_buffer, to_bytes

    if not is_buffer(source):
        raise TypeError(f"{caller}() arg 1 must be a {accepted} object")
    return to_bytes(source)


def syntax_error(fault: Any, filename: str) -> SyntaxError:
    message, line, column, text, end_line, end_column = fault
    kind: type[SyntaxError] = SyntaxError
    if "tabs and spaces" in message:
        kind = TabError
    elif "indent" in message:
        kind = IndentationError
    error = kind(message, (filename, line, column, text, end_line, end_column))
    set_own(error, "__everypath_is_reworded__", True)
    return error


def compile_source(text: Any, filename: str, mode: str, flags: int) -> Any:
    if isinstance(text, str):
        text = to_encodable(text)
    if not NUL_IS_A_SYNTAX_ERROR and ("\0" if isinstance(text, str) else b"\0") in text:
        raise ValueError("source code string cannot contain null bytes")
    made = compile_text(
        text, filename, MODES.index(mode), bool(flags & FUTURE_ANNOTATIONS), bool(flags & ONLY_AST)
    )
    if type(made) is tuple:
        raise syntax_error(made, filename)
    return import_module("_ast")._build(made[0]) if flags & ONLY_AST else made


def _module_behind(namespace: Any) -> Any:
    holder: Any = namespace.__everypath_holder__ if type(namespace) is Namespace else None
    return holder if type_name(holder) == "module" else None


def _module_for(names: Any) -> Any:
    """A module whose globals are `names`."""
    module = _module_behind(names)
    if module is not None:
        return module
    module = module_over(names)
    for name in ("__name__", "__package__"):
        if dict.__contains__(names, name):
            set_own(module, name, dict.__getitem__(names, name))
    builtins = import_module("builtins")
    given = dict.get(names, "__builtins__", builtins)
    if given is not builtins and _module_behind(given) is not builtins:
        set_own(module, "__builtins__", vars(given) if type_name(given) == "module" else given)
    return module


def make_function(code: Any, names: Any, closure: Any) -> Any:
    if type(code) is not _CODE:
        raise TypeError(f"function() argument 'code' must be code, not {type_name(code)}")
    if not isinstance(names, dict):
        raise TypeError(f"function() argument 'globals' must be dict, not {type_name(names)}")
    wanted = len(code.co_freevars)
    if not isinstance(closure, tuple) and (closure is not None or wanted):
        raise TypeError("arg 5 (closure) must be tuple")
    cells = closure or ()
    if len(cells) != wanted:
        raise ValueError(f"{code.co_name} requires closure of length {wanted}, not {len(cells)}")
    for cell in cells:
        if type(cell) is not _CELL:
            raise TypeError(f"arg 5 (closure) expected cell, found {type_name(cell)}")
    function = function_from(code, _module_for(names), tuple(cells))
    rebuild_function(function, code, None)
    store_field(function, "__name__", code.co_name)
    store_field(function, "__qualname__", code.co_qualname)
    if takes_namespace(code):
        # Called as a function, such code has its globals for its namespace.
        rebuild_function(function, code, (names,))
    return function


def evaluate(mode: str, source: Any, names: Any, local_names: Any, closure: Any = None) -> Any:
    if names is not None and not isinstance(names, dict):
        raise TypeError(f"{mode}() globals must be a dict, not {type_name(names)}")
    if local_names is not None and special(local_names, "__getitem__") is None:
        raise TypeError(f"locals must be a mapping or None, not {type_name(local_names)}")
    caller = current_frame(0)
    if names is None:
        names = caller.f_globals
        if local_names is None:
            from methods.frame import local_names as names_in

            local_names = names_in(caller)
    if _module_behind(names) is None:
        dict.setdefault(names, "__builtins__", vars(import_module("builtins")))
    code = source
    if type(source) is not _CODE:
        if closure is not None:
            raise TypeError("closure can only be used when source is a code object")
        text = source_text(source, mode, "string, bytes or code")
        if mode == "eval":
            text = text.lstrip(" \t" if isinstance(text, str) else b" \t")
        code = compile_source(text, "<string>", mode, caller.f_code.co_flags & FUTURE_ANNOTATIONS)
    elif len(code.co_freevars) != len(closure or ()):
        raise TypeError(f"code object requires a closure of exactly length {len(code.co_freevars)}")
    function = make_function(code, names, closure)
    if not takes_namespace(code):
        return function()
    return function(names if local_names is None else local_names)


def load_global(names: Any, name: str, builtins: Any) -> Any:
    """A global from a mapping that Python code must search, else a built-in."""
    try:
        return names[name]
    except KeyError:
        pass
    try:
        return getattr(import_module("builtins"), name) if builtins is None else builtins[name]
    except (AttributeError, KeyError):
        raise NameError(f"name '{name}' is not defined", name=name) from None


def delete_global(names: Any, name: str) -> None:
    if not dict.__contains__(names, name):
        raise NameError(f"name '{name}' is not defined")
    dict.__delitem__(names, name)


def import_into(source: Any, namespace: Any) -> None:
    """`from source import *`"""
    from runtime.importing import import_all

    target = _module_behind(namespace)
    collected = module_over({}) if target is None else target
    import_all(source, collected)
    if target is None:
        for name, value in own_attributes(collected).items():
            if name.isidentifier():
                namespace[name] = value


def display(value: object) -> None:
    import_module("sys").displayhook(value)
