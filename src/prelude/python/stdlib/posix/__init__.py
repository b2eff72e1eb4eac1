"""The module `posix`, on the world of one path. It has every name that it has on Linux."""

from _native import unknown
from runtime.gaps import missing_functions
from runtime.model_globals import add_globals
from runtime.versions import OS_HAS_NAMESPACES, OS_HAS_READINTO, OS_HAS_TIMERS
from stdlib._world.paths import fspath
from stdlib.posix import descriptors, names, process
from stdlib.posix.constants import CONSTANTS
from stdlib.posix.status import DirEntry, stat_result

_MISSING = """
abort chown chroot confstr copy_file_range ctermid eventfd eventfd_read eventfd_write execv execve
fchown fork forkpty fpathconf fstatvfs getgrouplist getgroups getloadavg getpgid getpgrp getpriority
getrandom getresgid getresuid getsid getxattr initgroups kill killpg lchown link listxattr lockf
login_tty major makedev memfd_create minor mkfifo mknod nice openpty pathconf pidfd_open pipe pipe2
posix_fadvise posix_fallocate posix_spawn posix_spawnp pread preadv pwrite pwritev readv removexattr
sched_get_priority_max sched_get_priority_min sched_getaffinity sched_getparam sched_getscheduler
sched_rr_get_interval sched_setaffinity sched_setparam sched_setscheduler sched_yield sendfile
set_blocking setegid seteuid setgid setgroups setpgid setpgrp setpriority setregid setresgid
setresuid setreuid setsid setuid setxattr splice statvfs symlink sync sysconf tcgetpgrp tcsetpgrp
times ttyname wait wait3 wait4 waitid waitpid writev
"""
if OS_HAS_NAMESPACES:
    _MISSING += "setns unshare "
if OS_HAS_TIMERS:
    _MISSING += """grantpt posix_openpt ptsname timerfd_create timerfd_gettime timerfd_gettime_ns
    timerfd_settime timerfd_settime_ns unlockpt """
if OS_HAS_READINTO:
    _MISSING += "readinto"
_UNKNOWN = """
confstr_names pathconf_names sched_param statvfs_result sysconf_names times_result waitid_result
"""

_public = {
    "DirEntry": DirEntry,
    "environ": {},  # `os.environ` is replaced as a whole
    "error": OSError,
    "fspath": fspath,
    "stat_result": stat_result,
    **CONSTANTS,
    **missing_functions("os", _MISSING),
}
for _module in (descriptors, names, process):
    _public.update({name: getattr(_module, name) for name in _module.__all__})

add_globals(__name__, _public)
for _name in _UNKNOWN.split():
    add_globals(__name__, {_name: unknown(f"os.{_name} is not modelled")})
__all__ = [*_public, *_UNKNOWN.split()]
__everypath_complete__ = True

_exit = missing_functions("os", "_exit")["_exit"]
_have_functions = """
HAVE_EVENTFD HAVE_FACCESSAT HAVE_FCHDIR HAVE_FCHMOD HAVE_FCHMODAT HAVE_FCHOWN HAVE_FCHOWNAT
HAVE_FEXECVE HAVE_FDOPENDIR HAVE_FPATHCONF HAVE_FSTATAT HAVE_FSTATVFS HAVE_FTRUNCATE HAVE_FUTIMENS
HAVE_FUTIMES HAVE_FUTIMESAT HAVE_LINKAT HAVE_LCHOWN HAVE_LSTAT HAVE_LUTIMES HAVE_MEMFD_CREATE
HAVE_MKDIRAT HAVE_MKFIFOAT HAVE_MKNODAT HAVE_OPENAT HAVE_READLINKAT HAVE_RENAMEAT HAVE_SYMLINKAT
HAVE_UNLINKAT HAVE_UTIMENSAT
""".split()  # noqa: SIM905
