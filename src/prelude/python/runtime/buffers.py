"""Bytes-like objects: bytes, and the instances of `Exporter` and `memoryview`.

Each instance keeps its bytes in `__everypath_store__`, where `model/buffers.h` finds them too.
"""

from __future__ import annotations

from _native import bytes_in, is_sequence, lifetimes, own_attributes, type_name, unsupported
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def is_buffer(value: object) -> bool:
    return isinstance(value, (bytes, memoryview)) or is_exporter(value)


def is_exporter(value: object) -> bool:
    """Whether it owns bytes that can change, as a bytearray or an array does."""
    return hasattr(type(value), "__everypath_layout__")


def to_bytes(value: object) -> bytes:
    """The content of an argument that must be bytes-like."""
    content = bytes_in(value)
    if content is None:
        raise TypeError(f"a bytes-like object is required, not '{type_name(value)}'")
    return content


def copy_of(value: object) -> bytes | None:
    """The content of a bytes-like object, contiguous or not; None for any other."""
    return value.tobytes() if isinstance(value, memoryview) else bytes_in(value)


def to_byte(value: object) -> int:
    byte = to_index(value)
    if (byte < 0) | (byte > 255):
        raise ValueError("byte must be in range(0, 256)")
    return byte


def are_bytes(items: Any) -> bool:
    """Whether it is a built-in sequence of valid bytes. It takes no loop, so any length will do."""
    return is_sequence(items) and all(type(item) is int and 0 <= item < 256 for item in items)


def check_resizable(exporter: Any, complaint: str) -> None:
    """A view pins the size of its exporter until it is released, or dies."""
    views = exporter.__everypath_weak__
    if not views:
        return
    fates = lifetimes(views)
    if "alive" in fates:
        raise BufferError(complaint)
    if "unknown" in fates or "garbage" in fates:
        unsupported("resizing under a memoryview that may or may not be alive is not modelled")
    exporter.__everypath_weak__ = ()


def state_of(instance: object) -> Any:
    """What `__reduce__` gives for the attributes of an instance of a subclass."""
    if hasattr(type(instance), "__getstate__") and type(instance).__getstate__ != (
        object.__getstate__
    ):
        return instance.__getstate__()
    names = getattr(instance, "__dict__", ())
    held = {
        name: value
        for name, value in own_attributes(instance).items()
        if not name.startswith("__everypath_")
    }
    attributes = {name: value for name, value in held.items() if name in names}
    slots = {name: value for name, value in held.items() if name not in names}
    return (attributes or None, slots) if slots else attributes or None
