"""The module `select`, so that programs can import it. Nothing can be waited for."""

from _native import unsupported
from runtime.gaps import missing_functions
from runtime.model_globals import add_globals

# fmt: off
_CONSTANTS = dict(  # noqa: C408
    PIPE_BUF=4096, POLLIN=1, POLLPRI=2, POLLOUT=4, POLLERR=8, POLLHUP=16, POLLNVAL=32,
    POLLRDNORM=64, POLLRDBAND=128, POLLWRNORM=256, POLLWRBAND=512, POLLMSG=1024, POLLRDHUP=8192,
    EPOLLIN=1, EPOLLOUT=4, EPOLLPRI=2, EPOLLERR=8, EPOLLHUP=16, EPOLLRDHUP=8192,
    EPOLLET=2147483648, EPOLLONESHOT=1073741824, EPOLLEXCLUSIVE=268435456, EPOLLRDNORM=64,
    EPOLLRDBAND=128, EPOLLWRNORM=256, EPOLLWRBAND=512, EPOLLMSG=1024, EPOLL_CLOEXEC=524288,
)
# fmt: on
add_globals(__name__, _CONSTANTS)
add_globals(__name__, missing_functions("select", "poll select"))
error = OSError
__everypath_complete__ = True


class epoll:
    """`selectors` makes one and closes it as it is imported."""

    def __init__(self, *arguments: object, **keywords: object) -> None:
        if arguments or keywords:
            unsupported("the arguments of select.epoll() are not modelled")

    def close(self) -> None:
        pass
