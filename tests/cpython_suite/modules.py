"""The modules of the `test` package that judge everypath, by area."""

_AREAS = {
    "numbers": "bool int long float complex cmath math pow index unary binop abstract_numbers",
    "containers": "list tuple dict dictviews set range slice iter enumerate sort contains richcmp",
    "text": "unicode str bytes memoryview array format fstring string codecs unicodedata textwrap",
    "language": "builtin class descr property super scope generators coroutines asyncgen"
    " yield_from exceptions exception_group except_star raise with patma funcattrs decorators"
    " augassign keywordonlyarg positional_only_arg named_expressions isinstance subclassinit",
    "objects": "abc collections deque defaultdict ordered_dict enum functools itertools operator"
    " heapq bisect copy contextlib dataclasses typing types",
    "runtime": "weakref weakset context random warnings logging argparse traceback atexit"
    " threading_local",
    "data": "re json datetimetester calendar decimal fractions statistics struct base64 binascii"
    " hashlib hmac csv configparser tomllib urlparse ipaddress uuid shlex html",
    "world": "memoryio posixpath pathlib",
}

AREAS = {area: names.split() for area, names in _AREAS.items()}
