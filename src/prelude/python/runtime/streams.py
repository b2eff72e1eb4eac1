"""Standard output and standard error, as `sys` has them at first."""

from __future__ import annotations

from _native import as_str, output_is_kept, type_name, unsupported, write_output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class StandardOutput:
    """Writing changes nothing, so a loop that prints stays simple. `_io` does all the rest."""

    encoding = "utf-8"
    closed = False

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def __everypath_is_read__(self) -> bool:
        return self._descriptor == 1 and output_is_kept()

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type_name(text)}")
        if self.__everypath_is_read__():
            write_output(as_str(text))
        return len(text)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        unsupported("closing a standard stream is not modelled")

    detach = __enter__ = __exit__ = close

    def __getattr__(self, name: str) -> Any:
        from stdlib._world.console import standard_stream

        return getattr(standard_stream(self._descriptor), name)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        from stdlib._io.text import TextIOWrapper

        return TextIOWrapper
