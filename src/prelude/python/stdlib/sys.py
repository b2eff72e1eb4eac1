"""The constants of a 64-bit CPython 3.11, and its output streams."""

from __future__ import annotations

from _native import recall, remember, unsupported

modules = recall("sys.modules")
path = recall("sys.path")
meta_path: list[object] = []
remember("sys.meta_path", meta_path)

byteorder = "little"
maxsize = 2**63 - 1
maxunicode = 0x10FFFF


class _VersionInfo(tuple):  # type: ignore[type-arg]
    major, minor = 3, 11

    def __repr__(self) -> str:
        unsupported("the text of sys.version_info is not modelled")


version_info = _VersionInfo((3, 11, 7, "final", 0))


class _FloatInfo:
    max, min = 1.7976931348623157e308, 2.2250738585072014e-308
    epsilon = 2.220446049250313e-16
    max_exp, max_10_exp, min_exp, min_10_exp = 1024, 308, -1021, -307
    dig, mant_dig, radix, rounds = 15, 53, 2, 1

    def _refuse(self, *operands: object) -> None:
        unsupported("sys.float_info as a tuple is not modelled")

    __getitem__ = __iter__ = __len__ = _refuse


float_info = _FloatInfo()


class _Stream:
    def __init__(self, is_recorded: bool) -> None:
        self._is_recorded = is_recorded

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self._is_recorded:
            print(text, end="")
        return len(text)

    def flush(self) -> None:
        pass


stdout = _Stream(is_recorded=True)
stderr = _Stream(is_recorded=False)


def exit(status: object = None, /) -> None:
    if isinstance(status, SystemExit):
        raise status
    if isinstance(status, tuple):
        raise SystemExit(*status)
    raise SystemExit() if status is None else SystemExit(status)


def getrecursionlimit() -> int:
    return 1000


def intern(string: str, /) -> str:
    if type(string) is not str:
        raise TypeError(f"intern() argument must be str, not {type(string).__name__}")
    return string
