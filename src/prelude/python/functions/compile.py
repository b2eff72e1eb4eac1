"""`compile`."""

from __future__ import annotations

from _native import current_frame, import_module, unsupported
from runtime.evaluation import FUTURE_ANNOTATIONS, MODES, ONLY_AST, compile_source, source_text
from runtime.octets import to_c_string
from runtime.versions import COMPILE_TAKES_A_MODULE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


# Those of `__future__`, of which all but one change nothing, and the obsolete `CO_NESTED`.
_FUTURE_FLAGS = 0x1BE0010
_KNOWN_FLAGS = 0x1FEF610


def compile(
    source: Any,
    filename: Any,
    mode: str,
    flags: int = 0,
    dont_inherit: bool = False,
    optimize: int = -1,
    *,
    module: Any = ...,
    _feature_version: int = -1,
) -> Any:
    if module is not ... and not COMPILE_TAKES_A_MODULE:
        raise TypeError("compile() got an unexpected keyword argument 'module'")
    if module is not ... and module is not None and not isinstance(module, str):
        raise TypeError("compile() argument 'module' must be str or None")
    if not isinstance(filename, str):
        filename = import_module("os").fsdecode(filename)
    if not isinstance(mode, str):
        raise TypeError(f"compile() argument 'mode' must be str, not {type(mode).__name__}")
    if flags & ~_KNOWN_FLAGS:
        raise ValueError("compile(): unrecognised flags")
    if not -1 <= optimize <= 2:
        raise ValueError("compile(): invalid optimize value")
    if to_c_string(mode) not in MODES and (mode != "func_type" or not flags & ONLY_AST):
        raise ValueError("compile() mode must be 'exec', 'eval' or 'single'")
    if (
        flags & ~(_FUTURE_FLAGS | ONLY_AST)
        or optimize > 0
        or mode not in MODES
        or _feature_version >= 0
    ):
        unsupported("these options of compile() are not modelled")
    if hasattr(source, "_fields") and hasattr(source, "_attributes"):
        if flags & ONLY_AST:
            return source
        source = import_module("_ast")._text_of(source, mode)
    if not dont_inherit:
        flags |= current_frame(0).f_code.co_flags & FUTURE_ANNOTATIONS
    return compile_source(
        source_text(source, "compile", "string, bytes or AST"), filename, mode, flags
    )
