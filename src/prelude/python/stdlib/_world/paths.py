"""From a path that a program gives to the key under which the file system knows it.

A key is relative for whatever lies in the first working folder, and else absolute.
"""

from __future__ import annotations

from _native import as_str, is_certain, is_constant_text, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FIRST_FOLDER = "/working/folder"


def fspath(path: Any) -> Any:
    if isinstance(path, (str, bytes)):
        return path
    if getattr(type(path), "__fspath__", None) is None:
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type_name(path)}")
    spelled = type(path).__fspath__(path)
    if not isinstance(spelled, (str, bytes)):
        raise TypeError(
            f"expected {type_name(path)}.__fspath__() to return str or bytes, "
            f"not {type_name(spelled)}"
        )
    return spelled


def _is_unescaped_surrogate(code: int) -> bool:
    return ((code >= 0xD800) & (code < 0xDC80)) | ((code > 0xDCFF) & (code <= 0xDFFF))


def system_text(given: str | bytes) -> str:
    """Text that is passed to the system, which raises where C could not take it."""
    spelled = given.decode("utf-8", "surrogateescape") if isinstance(given, bytes) else given
    if is_constant_text(spelled):
        spelled.encode("utf-8", "surrogateescape")
    elif any(_is_unescaped_surrogate(ord(letter)) for letter in spelled):
        raise UnicodeEncodeError("utf-8", spelled, 0, len(spelled), "surrogates not allowed")
    if "\0" in spelled:
        raise ValueError("embedded null byte")
    return as_str(spelled)


def like(given: str | bytes, name: str) -> Any:
    """A name, as bytes for a program that has given bytes."""
    return name.encode("utf-8", "surrogateescape") if isinstance(given, bytes) else name


def absolute(key: str) -> str:
    if key == ".":
        return FIRST_FOLDER
    return key if key.startswith("/") else f"{FIRST_FOLDER}/{key}"


def inside(folder: str, name: str) -> str:
    if is_certain(folder == "."):
        return name
    return "/" + name if is_certain(folder == "/") else f"{folder}/{name}"


def key_of(path: str, folder: str) -> str:
    """`folder` is the key of the one that a relative path starts from."""
    if not is_certain(folder == ".") and not path.startswith("/"):
        path = inside(folder, path)
    if not is_constant_text(path):
        return _tidied(path)
    names: list[str] = []
    for name in absolute(path).split("/"):
        if name == "..":
            del names[-1:]
        elif name not in ("", "."):
            names.append(name)
    key = "/" + "/".join(names)
    return "." if key == FIRST_FOLDER else key.removeprefix(FIRST_FOLDER + "/")


def _tidied(path: str) -> str:
    """Symbolic paths are compared as text, so only what is sure to be there is taken off."""
    for prefix in (FIRST_FOLDER + "/", "./"):
        if is_certain(path.startswith(prefix)):
            path = path[len(prefix) :]
    return path


def parent_of(key: str) -> str:
    """Of a constant key."""
    return key_of(absolute(key) + "/..", ".")
