from __future__ import annotations

from _native import as_str, output_is_kept, prints_plainly, recall, write_output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _or_default(text: str | None, default: str, name: str) -> str:
    if text is None:
        return default
    if not isinstance(text, str):
        raise TypeError(f"{name} must be None or a string, not {type(text).__name__}")
    return text


def _is_read(file: Any) -> bool:
    return not hasattr(type(file), "__everypath_is_read__") or bool(file.__everypath_is_read__())


def _write(text: str, file: Any) -> None:
    if file is None:
        write_output(as_str(text))
    else:
        file.write(text)


def print(
    *values: Any,
    sep: str | None = " ",
    end: str | None = "\n",
    file: Any = None,
    flush: bool = False,
) -> None:
    if file is None and (sys := recall("sys")) is not None:
        file = sys.stdout
        if file is None:
            return
    sep = _or_default(sep, " ", "sep")
    end = _or_default(end, "\n", "end")
    # Text that nobody reads is made only for the sake of the code that making it runs.
    is_read = output_is_kept() if file is None else _is_read(file)
    if not is_read and prints_plainly(values):
        return
    for at in range(len(values)):
        if at > 0:
            _write(sep, file)
        if is_read or not prints_plainly(values[at]):
            _write(str(values[at]), file)
    _write(end, file)
    if file is not None and flush:
        file.flush()
