"""What the module `builtins` holds. The module itself looks each name up only on demand."""

from _native import namespace_get, own_attributes, unknown
from runtime.versions import LATER_BUILT_INS

_OF_ALL_VERSIONS = (
    " ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup"
    " BlockingIOError BrokenPipeError BufferError BytesWarning ChildProcessError"
    " ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError"
    " DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception"
    " ExceptionGroup False FileExistsError FileNotFoundError FloatingPointError FutureWarning"
    " GeneratorExit IOError ImportError ImportWarning IndentationError IndexError"
    " InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError"
    " ModuleNotFoundError NameError None NotADirectoryError NotImplemented NotImplementedError"
    " OSError OverflowError PendingDeprecationWarning PermissionError ProcessLookupError"
    " RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning"
    " StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError"
    " TimeoutError True TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError"
    " UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning"
    " ZeroDivisionError __build_class__ __debug__ __doc__ __import__ __loader__ __name__"
    " __package__ __spec__ abs aiter all anext any ascii bin bool breakpoint bytearray bytes"
    " callable chr classmethod compile complex copyright credits delattr dict dir divmod"
    " enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help"
    " hex id input int isinstance issubclass iter len license list locals map max memoryview min"
    " next object oct open ord pow print property quit range repr reversed round set setattr"
    " slice sorted staticmethod str sum super tuple type vars zip"
)
_NAMES = (*_OF_ALL_VERSIONS.split(), *LATER_BUILT_INS)
_NOT_MODELLED = ("breakpoint", "copyright", "credits", "exit", "help", "license", "quit")


def names_in(builtins: object) -> list[str]:
    own = [name for name in own_attributes(builtins) if not name.startswith("__everypath_")]
    return list(dict.fromkeys([*_NAMES, *own]))


def entry_of(builtins: object, name: str) -> object:
    if name in own_attributes(builtins):
        return namespace_get(builtins, name, None)
    if name not in _NAMES:
        raise KeyError(name)
    if name in _NOT_MODELLED or (name.startswith("__") and name != "__import__"):
        return unknown(f"builtins.{name} is not modelled")
    return namespace_get(builtins, name, None)


def entries_of(builtins: object) -> dict[str, object]:
    return {name: entry_of(builtins, name) for name in names_in(builtins)}
