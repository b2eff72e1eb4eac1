"""The aliases and protocols that type checkers offer to annotations."""

from os import PathLike
from typing import Any, Protocol, TypeVar

_Read = TypeVar("_Read", covariant=True)
_Written = TypeVar("_Written", contravariant=True)

Incomplete = Any
Unused = object
FileDescriptor = int
StrPath = str | PathLike[str]
BytesPath = bytes | PathLike[bytes]
StrOrBytesPath = StrPath | BytesPath
FileDescriptorOrPath = int | StrOrBytesPath


class HasFileno(Protocol):
    def fileno(self) -> int: ...


FileDescriptorLike = int | HasFileno


class SupportsRead(Protocol[_Read]):
    def read(self, length: int = ..., /) -> _Read: ...


class SupportsReadline(Protocol[_Read]):
    def readline(self, length: int = ..., /) -> _Read: ...


class SupportsWrite(Protocol[_Written]):
    def write(self, data: _Written, /) -> object: ...
