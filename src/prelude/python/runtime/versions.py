"""Each difference between versions of CPython that the prelude follows.

Import a rule by its name, and compare no version elsewhere. The differences that the C++ follows
are in `support/python_rules.h`.
"""

from _native import python_version

VERSION = python_version()

_3_12 = VERSION >= (3, 12)
_3_13 = VERSION >= (3, 13)
_3_14 = VERSION >= (3, 14)
_3_15 = VERSION >= (3, 15)

# 3.12

MAPPING_PROXIES_HASH = _3_12
SET_NAME_ERRORS_PASS_THROUGH = _3_12
RANDRANGE_TAKES_ONLY_INTS = _3_12

# 3.13

REPLACE_TAKES_COUNT_BY_KEYWORD = _3_13

# 3.14

DEFERRED_ANNOTATIONS = _3_14

# 3.15

LAZY_IMPORTS = _3_15
PATTERNS_HAVE_PREFIXMATCH = _3_15
