"""The registries of codecs and of error handlers. The codecs are in `runtime/codecs`."""

from __future__ import annotations

from _native import is_constant_text, unsupported
from runtime.codecs.charmap import charmap_build, charmap_decode, charmap_encode
from runtime.codecs.common import (
    ascii_decode,
    ascii_encode,
    latin_1_decode,
    latin_1_encode,
    utf_8_decode,
    utf_8_encode,
)
from runtime.codecs.errors import BUILT_IN_HANDLERS
from runtime.codecs.escapes import (
    escape_decode,
    escape_encode,
    raw_unicode_escape_decode,
    raw_unicode_escape_encode,
    readbuffer_encode,
    unicode_escape_decode,
    unicode_escape_encode,
)
from runtime.codecs.utf7 import utf_7_decode, utf_7_encode
from runtime.codecs.wide import (
    utf_16_be_decode,
    utf_16_be_encode,
    utf_16_decode,
    utf_16_encode,
    utf_16_ex_decode,
    utf_16_le_decode,
    utf_16_le_encode,
    utf_32_be_decode,
    utf_32_be_encode,
    utf_32_decode,
    utf_32_encode,
    utf_32_ex_decode,
    utf_32_le_decode,
    utf_32_le_encode,
)
from runtime.octets import to_c_string
from runtime.versions import CODEC_ERRORS_GET_A_NOTE, CODEC_NAMES_KEEP_PUNCTUATION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "ascii_decode",
    "ascii_encode",
    "charmap_build",
    "charmap_decode",
    "charmap_encode",
    "decode",
    "encode",
    "escape_decode",
    "escape_encode",
    "latin_1_decode",
    "latin_1_encode",
    "lookup",
    "lookup_error",
    "raw_unicode_escape_decode",
    "raw_unicode_escape_encode",
    "readbuffer_encode",
    "register",
    "register_error",
    "unicode_escape_decode",
    "unicode_escape_encode",
    "unregister",
    "utf_7_decode",
    "utf_7_encode",
    "utf_8_decode",
    "utf_8_encode",
    "utf_16_be_decode",
    "utf_16_be_encode",
    "utf_16_decode",
    "utf_16_encode",
    "utf_16_ex_decode",
    "utf_16_le_decode",
    "utf_16_le_encode",
    "utf_32_be_decode",
    "utf_32_be_encode",
    "utf_32_decode",
    "utf_32_encode",
    "utf_32_ex_decode",
    "utf_32_le_decode",
    "utf_32_le_encode",
]

_searches: list[Any] = []
_found: dict[str, Any] = {}
_handlers = dict(BUILT_IN_HANDLERS)


def _normalize_encoding(encoding: str) -> str:
    """Runs of letters, digits and dots, joined by underscores."""
    kept = [
        each if each.isascii() and (each.isalnum() or each == ".") else " " for each in encoding
    ]
    return "_".join("".join(kept).split())


def _all_searches() -> list[Any]:
    """CPython imports `encodings` as it starts, so that package's search comes first."""
    import encodings.utf_8  # noqa: F401

    return _searches


def register(search_function: Any, /) -> None:
    if not callable(search_function):
        raise TypeError("argument must be callable")
    _all_searches().append(search_function)


def unregister(search_function: Any, /) -> None:
    if search_function in _all_searches():
        _searches.remove(search_function)
        _found.clear()


def lookup(encoding: str, /) -> Any:
    name = to_c_string(encoding)
    if not is_constant_text(name):
        for usual in ("utf-8", "ascii", "latin-1"):
            if name == usual:
                return lookup(usual)
        unsupported("a codec whose name is symbolic is not modelled")
    name = name.replace(" ", "-") if CODEC_NAMES_KEEP_PUNCTUATION else _normalize_encoding(name)
    name = name.encode().lower().decode()
    if name in _found:
        return _found[name]
    for search in _all_searches():
        codec = search(name)
        if codec is None:
            continue
        if not isinstance(codec, tuple) or len(codec) != 4:
            raise TypeError("codec search functions must return 4-tuples")
        _found[name] = codec
        return codec
    raise LookupError(f"unknown encoding: {encoding}")


def _is_plain(error: BaseException) -> bool:
    """Whether 3.11 dares to make another like it, as it holds nothing but a message."""
    holders = (OSError, SyntaxError, ImportError, StopIteration, AttributeError, NameError)
    holders += (UnicodeEncodeError, UnicodeDecodeError, UnicodeTranslateError, SystemExit)  # type: ignore[assignment]
    if isinstance(error, holders) or vars(error):
        return False
    classes = [cls for cls in type(error).__mro__ if cls.__module__ != "builtins"]
    if any([name in vars(cls) for cls in classes for name in ("__init__", "__new__")]):
        return False
    return [type(argument) for argument in error.args] in ([], [str])


def _apply(action: str, subject: Any, encoding: str, errors: Any) -> Any:
    coder = lookup(encoding)[action == "decod"]
    arguments = (subject,) if errors is ... else (subject, to_c_string(errors))
    try:
        answer = coder(*arguments)
    except Exception as error:
        if CODEC_ERRORS_GET_A_NOTE:
            error.add_note(f"{action}ing with {encoding!r} codec failed")
        elif _is_plain(error):
            what = f"{action}ing with '{encoding}' codec failed"
            raise type(error)(f"{what} ({type(error).__name__}: {error})") from error
        raise
    if not isinstance(answer, tuple) or len(answer) != 2:
        raise TypeError(f"{action}er must return a tuple (object, integer)")
    return answer[0]


def encode(obj: Any, encoding: str = "utf-8", errors: Any = ...) -> Any:
    return _apply("encod", obj, encoding, errors)


def decode(obj: Any, encoding: str = "utf-8", errors: Any = ...) -> Any:
    return _apply("decod", obj, encoding, errors)


def register_error(errors: str, handler: Any, /) -> None:
    name = to_c_string(errors)
    if not callable(handler):
        raise TypeError("handler must be callable")
    if handler is not BUILT_IN_HANDLERS.get(name, handler):
        unsupported("replacing a built-in error handler is not modelled")
    _handlers[name] = handler


def lookup_error(name: str, /) -> Any:
    if to_c_string(name) not in _handlers:
        raise LookupError(f"unknown error handler name '{name}'")
    return _handlers[name]
