"""The constants in `sys` that describe a 64-bit CPython, started with no option."""

from __future__ import annotations

from runtime.struct_sequences import struct_sequence
from runtime.versions import INT_DIGITS_FLAG_HAS_DEFAULT, UTF8_MODE_BY_DEFAULT, VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _record(name: str, fields: str, *values: object, hidden: str = "") -> Any:
    return struct_sequence(f"sys.{name}", fields, hidden)(values)


MAX_STR_DIGITS = 4300
VERSION_INFO = _record(
    "version_info", "major minor micro releaselevel serial", *VERSION, "final", 0
)
FLOAT_INFO = _record(
    "float_info",
    "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds",
    *(1.7976931348623157e308, 1024, 308),
    *(2.2250738585072014e-308, -1021, -307),
    *(15, 53, 2.220446049250313e-16, 2, 1),
)
INT_INFO = _record(
    "int_info",
    "bits_per_digit sizeof_digit default_max_str_digits str_digits_check_threshold",
    *(30, 4, MAX_STR_DIGITS, 640),
)
HASH_INFO = _record(
    "hash_info",
    "width modulus inf nan imag algorithm hash_bits seed_bits cutoff",
    *(64, 2**61 - 1, 314159, 0, 1000003, "siphash13", 64, 128, 0),
)
FLAGS = _record(
    "flags",
    "debug inspect interactive optimize dont_write_bytecode no_user_site no_site"
    " ignore_environment verbose bytes_warning quiet hash_randomization isolated dev_mode"
    " utf8_mode warn_default_encoding safe_path int_max_str_digits",
    *(0,) * 11,
    *(1, 0, False, int(UTF8_MODE_BY_DEFAULT), 0, False),
    MAX_STR_DIGITS if INT_DIGITS_FLAG_HAS_DEFAULT else -1,
    *(None, 0, 0),
    hidden="gil thread_inherit_context context_aware_warnings",
)
AsyncgenHooks = struct_sequence("builtins.asyncgen_hooks", "firstiter finalizer")

# Which others are built in depends on the build.
BUILTIN_MODULE_NAMES = tuple(
    "_abc _ast _codecs _collections _functools _imp _io _locale _operator _signal _sre _stat"  # noqa: SIM905
    " _string _symtable _thread _tokenize _tracemalloc _warnings _weakref atexit builtins errno"
    " faulthandler gc itertools marshal posix pwd sys time".split()
)
