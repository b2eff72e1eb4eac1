"""The module `sys`."""

from __future__ import annotations

from _native import (
    concrete,
    current_frame,
    handled_exception,
    import_module,
    installation,
    is_importing,
    over_approximate,
    recall,
    recursion_limit,
    remember,
    set_own,
    set_recursion_limit,
    type_name,
    under_approximate,
    unknown,
    unsupported,
)
from runtime.numbers import to_real
from runtime.sequences import to_c_int
from runtime.simple_namespace import SimpleNamespace
from runtime.streams import StandardOutput
from runtime.system_info import (
    BUILTIN_MODULE_NAMES,
    FLAGS,
    FLOAT_INFO,
    HASH_INFO,
    INT_INFO,
    MAX_STR_DIGITS,
    VERSION_INFO,
    AsyncgenHooks,
)
from runtime.versions import (
    SYS_CLEARS_TYPE_DESCRIPTORS,
    SYS_HAS_MONITORING,
    SYS_TELLS_OF_GIL,
    SYS_TELLS_OF_ISOLATED_INTERPRETERS,
    VERSION,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__everypath_complete__ = True

# The build

abiflags = ""
api_version = 1013
builtin_module_names = BUILTIN_MODULE_NAMES
byteorder = "little"
flags = FLAGS
float_info = FLOAT_INFO
float_repr_style = "short"
hash_info = HASH_INFO
hexversion = VERSION[0] << 24 | VERSION[1] << 16 | VERSION[2] << 8 | 0xF0
int_info = INT_INFO
maxsize = 2**63 - 1
maxunicode = 0x10FFFF
platform = "linux"
platlibdir = "lib"
version = f"{VERSION[0]}.{VERSION[1]}.{VERSION[2]} (main) [GCC]"
version_info = VERSION_INFO
_framework = ""
_git = ("CPython", "", "")
_home = None

implementation = SimpleNamespace(
    name="cpython",
    cache_tag=f"cpython-{VERSION[0]}{VERSION[1]}",
    version=version_info,
    hexversion=hexversion,
)
set_own(implementation, "_multiarch", unknown("sys.implementation._multiarch is not modelled"))
if SYS_TELLS_OF_ISOLATED_INTERPRETERS:
    set_own(implementation, "supports_isolated_interpreters", True)

# The installation

executable, prefix, base_prefix, _stdlib_dir = installation()
_base_executable, exec_prefix, base_exec_prefix = executable, prefix, base_prefix

# Imports and options

modules = recall("sys.modules")
import_module("__main__")  # which CPython has from the start
path = recall("sys.path")
meta_path: list[object] = []
remember("sys.meta_path", meta_path)
path_hooks: list[object] = []
path_importer_cache: dict[str, object] = {}
dont_write_bytecode = False
pycache_prefix = None
warnoptions: list[str] = []
_xoptions: dict[str, object] = {}

# The standard streams

stdout, stderr = StandardOutput(1), StandardOutput(2)
__stdout__, __stderr__ = stdout, stderr
remember("sys", modules["sys"])  # for `print`


def __getattr__(name: str) -> object:
    """The command line and standard input come into being when they are first used."""
    if name not in ("argv", "stdin", "__stdin__"):
        raise AttributeError(f"module 'sys' has no attribute '{name}'")
    from stdlib._world import console

    value = console.arguments() if name == "argv" else console.standard_stream(0)
    if name != "argv" or not is_importing():
        set_own(modules["sys"], name, value)
    return value


# What is not modelled

for _name in (
    *("addaudithook", "copyright", "getallocatedblocks"),
    *("getdlopenflags", "getrefcount", "getsizeof", "orig_argv", "setdlopenflags"),
    *("stdlib_module_names", "thread_info", "_current_exceptions", "_current_frames"),
    "_debugmallocstats",
    *(("monitoring", "activate_stack_trampoline") if SYS_HAS_MONITORING else ()),
):
    set_own(modules["sys"], _name, unknown(f"sys.{_name} is not modelled"))


def exit(status: object = None, /) -> None:
    if isinstance(status, SystemExit):
        raise status
    if isinstance(status, tuple):
        raise SystemExit(*status)
    raise SystemExit() if status is None else SystemExit(status)


def is_finalizing() -> bool:
    return False


def getdefaultencoding() -> str:
    return "utf-8"


def getfilesystemencoding() -> str:
    return "utf-8"


def getfilesystemencodeerrors() -> str:
    return "surrogateescape"


def intern(string: str, /) -> str:
    if type(string) is not str:
        if isinstance(string, str):
            raise TypeError("can't intern subclass of string")
        raise TypeError(f"intern() argument must be str, not {type_name(string)}")
    return string


# Frames and exceptions


def _getframe(depth: int = 0, /) -> Any:
    frame = current_frame(depth)
    if frame is None:
        raise ValueError("call stack is not deep enough")
    return frame


def exception() -> BaseException | None:
    return handled_exception()


def exc_info() -> tuple[Any, Any, Any]:
    error = handled_exception()
    return (None, None, None) if error is None else (type(error), error, error.__traceback__)


# Limits


def getrecursionlimit() -> int:
    return recursion_limit()


def setrecursionlimit(limit: int, /) -> None:
    depth = to_c_int(limit)
    if depth < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    set_recursion_limit(depth)


def get_int_max_str_digits() -> int:
    limit = recall("sys.int_max_str_digits")
    return MAX_STR_DIGITS if limit is None else int(limit)


def set_int_max_str_digits(maxdigits: int) -> None:
    limit = concrete(to_c_int(maxdigits))
    if limit != 0 and limit < int_info.str_digits_check_threshold:
        raise ValueError("maxdigits must be 0 or larger than 640")
    remember("sys.int_max_str_digits", limit)


_switch_interval = 0.005


def getswitchinterval() -> float:
    return _switch_interval


def setswitchinterval(interval: float, /) -> None:
    global _switch_interval
    seconds = to_real(interval)
    if seconds <= 0:
        raise ValueError("switch interval must be strictly positive")
    _switch_interval = 1e-6 * int(1e6 * seconds)


# Hooks


def gettrace() -> None:
    return None


def getprofile() -> None:
    return None


def settrace(function: object, /) -> None:
    if function is not None:
        unsupported("tracing is not modelled")


def setprofile(function: object, /) -> None:
    if function is not None:
        unsupported("profiling is not modelled")


def call_tracing(function: Any, arguments: tuple[Any, ...], /) -> Any:
    if not isinstance(arguments, tuple):
        raise TypeError(f"call_tracing() argument 2 must be tuple, not {type_name(arguments)}")
    return function(*arguments)


def audit(event: str, /, *arguments: object) -> None:
    if not isinstance(event, str):
        raise TypeError(f"expected str for argument 1, not '{type_name(event)}'")


def displayhook(value: object, /) -> None:
    if value is not None:
        import builtins

        print(repr(value))
        builtins._ = value  # type: ignore[attr-defined]


def excepthook(exctype: Any, value: Any, traceback: Any, /) -> None:
    from traceback import print_exception

    if modules["sys"].stderr is not __stderr__:
        under_approximate("CPython may word a traceback otherwise")
        over_approximate("CPython may word a traceback otherwise")
    print_exception(exctype, value, traceback)


def unraisablehook(unraisable: Any, /) -> None:
    """It writes to a standard error that no path reads back."""


def breakpointhook(*arguments: object, **keywords: object) -> None:
    unsupported("a breakpoint is not modelled")


__breakpointhook__ = breakpointhook
__displayhook__, __excepthook__, __unraisablehook__ = displayhook, excepthook, unraisablehook


def get_asyncgen_hooks() -> Any:
    return AsyncgenHooks(recall("asyncgen_hooks") or (None, None))


def set_asyncgen_hooks(firstiter: Any = ..., finalizer: Any = ...) -> None:
    hooks = list(get_asyncgen_hooks())
    for at, name, hook in ((1, "finalizer", finalizer), (0, "firstiter", firstiter)):
        if hook is not ... and hook is not None and not callable(hook):
            raise TypeError(f"callable {name} expected, got {type_name(hook)}")
        hooks[at] = hooks[at] if hook is ... else hook
    remember("asyncgen_hooks", tuple(hooks))


def get_coroutine_origin_tracking_depth() -> int:
    return 0


def set_coroutine_origin_tracking_depth(depth: int) -> None:
    if to_c_int(depth) < 0:
        raise ValueError("depth must be >= 0")
    if depth != 0:
        unsupported("tracking the origins of coroutines is not modelled")


def _clear_type_cache() -> None:
    pass


if SYS_CLEARS_TYPE_DESCRIPTORS:

    def _clear_type_descriptors(cls: type, /) -> None:
        for name in ("__dict__", "__weakref__"):
            if name in vars(cls):
                set_own(cls, name)


if SYS_TELLS_OF_GIL:
    _clear_internal_caches = _clear_type_cache

    def _is_gil_enabled() -> bool:
        return True

    def _get_cpu_count_config() -> int:
        return -1
