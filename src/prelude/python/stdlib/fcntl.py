"""The module `fcntl`, so that programs can import it. Nothing can be locked or controlled."""

from runtime.gaps import missing_functions
from runtime.model_globals import add_globals

# fmt: off
_CONSTANTS = dict(  # noqa: C408
    LOCK_SH=1, LOCK_EX=2, LOCK_NB=4, LOCK_UN=8, LOCK_MAND=32, LOCK_READ=64, LOCK_WRITE=128,
    LOCK_RW=192, F_DUPFD=0, F_DUPFD_CLOEXEC=1030, F_GETFD=1, F_SETFD=2, F_GETFL=3, F_SETFL=4,
    F_GETLK=5, F_SETLK=6, F_SETLKW=7, F_OFD_GETLK=36, F_OFD_SETLK=37, F_OFD_SETLKW=38, F_GETOWN=9,
    F_SETOWN=8, F_GETSIG=11, F_SETSIG=10, F_RDLCK=0, F_WRLCK=1, F_UNLCK=2, F_GETLK64=5,
    F_SETLK64=6, F_SETLKW64=7, FASYNC=8192, F_SETLEASE=1024, F_GETLEASE=1025, F_NOTIFY=1026,
    F_EXLCK=4, F_SHLCK=8, F_SETPIPE_SZ=1031, F_GETPIPE_SZ=1032, FD_CLOEXEC=1,
)
# fmt: on
add_globals(__name__, _CONSTANTS)
add_globals(__name__, missing_functions("fcntl", "fcntl flock ioctl lockf"))
