"""The module `mmap`, so that programs can import it and test for its class."""

from _native import unsupported
from runtime.model_globals import add_globals

# fmt: off
_CONSTANTS = dict(  # noqa: C408
    PROT_EXEC=4, PROT_READ=1, PROT_WRITE=2, MAP_SHARED=1, MAP_PRIVATE=2, MAP_DENYWRITE=2048,
    MAP_EXECUTABLE=4096, MAP_ANON=32, MAP_ANONYMOUS=32, MAP_POPULATE=32768, MAP_STACK=131072,
    ACCESS_DEFAULT=0, ACCESS_READ=1, ACCESS_WRITE=2, ACCESS_COPY=3,
)
# fmt: on
add_globals(__name__, _CONSTANTS)
error = OSError


class mmap:
    def __new__(cls, *arguments: object, **keywords: object) -> "mmap":
        unsupported("a memory map is not modelled")
