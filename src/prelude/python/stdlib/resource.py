"""The module `resource`, so that programs can import it. No limit can be read or set."""

from runtime.gaps import missing_functions
from runtime.model_globals import add_globals

# fmt: off
_CONSTANTS = dict(  # noqa: C408
    RLIMIT_CPU=0, RLIMIT_FSIZE=1, RLIMIT_DATA=2, RLIMIT_STACK=3, RLIMIT_CORE=4, RLIMIT_NOFILE=7,
    RLIMIT_OFILE=7, RLIMIT_AS=9, RLIMIT_RSS=5, RLIMIT_NPROC=6, RLIMIT_MEMLOCK=8,
    RLIMIT_MSGQUEUE=12, RLIMIT_NICE=13, RLIMIT_RTPRIO=14, RLIMIT_RTTIME=15, RLIMIT_SIGPENDING=11,
    RUSAGE_SELF=0, RUSAGE_CHILDREN=-1, RUSAGE_THREAD=1,
)
# fmt: on
add_globals(__name__, _CONSTANTS)
add_globals(
    __name__, missing_functions("resource", "getpagesize getrlimit getrusage prlimit setrlimit")
)
error = OSError
