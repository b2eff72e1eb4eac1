"""The module `_socket`, so that programs can import it. No socket can be made."""

from __future__ import annotations

from _native import unsupported
from runtime.gaps import missing_functions
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# fmt: off
_CONSTANTS = dict(  # noqa: C408
    AF_UNSPEC=0, AF_INET=2, AF_UNIX=1, AF_AX25=3, AF_IPX=4, AF_APPLETALK=5, AF_NETROM=6,
    AF_BRIDGE=7, AF_ATMPVC=8, AF_ALG=38, AF_X25=9, AF_INET6=10, AF_ROSE=11, AF_DECnet=12,
    AF_NETBEUI=13, AF_SECURITY=14, AF_KEY=15, AF_NETLINK=16, AF_QIPCRTR=42, AF_VSOCK=40,
    SO_VM_SOCKETS_BUFFER_SIZE=0, SO_VM_SOCKETS_BUFFER_MIN_SIZE=1,
    SO_VM_SOCKETS_BUFFER_MAX_SIZE=2, AF_ROUTE=16, AF_ASH=18, AF_ECONET=19, AF_ATMSVC=20,
    AF_SNA=22, AF_IRDA=23, AF_PPPOX=24, AF_WANPIPE=25, AF_LLC=26, AF_CAN=29, AF_RDS=21,
    AF_PACKET=17, AF_TIPC=30, SOL_TIPC=271, SOCK_STREAM=1, SOCK_DGRAM=2, SOCK_RAW=3,
    SOCK_SEQPACKET=5, SOCK_RDM=4, SOCK_CLOEXEC=524288, SOCK_NONBLOCK=2048, SO_DEBUG=1,
    SO_ACCEPTCONN=30, SO_REUSEADDR=2, SO_INCOMING_CPU=49, SO_KEEPALIVE=9, SO_DONTROUTE=5,
    SO_BROADCAST=6, SO_LINGER=13, SO_OOBINLINE=10, SO_REUSEPORT=15, SO_SNDBUF=7, SO_RCVBUF=8,
    SO_SNDLOWAT=19, SO_RCVLOWAT=18, SO_SNDTIMEO=21, SO_RCVTIMEO=20, SO_ERROR=4, SO_TYPE=3,
    SO_PASSCRED=16, SO_PEERCRED=17, SO_PASSSEC=34, SO_PEERSEC=31, SO_BINDTODEVICE=25,
    SO_PRIORITY=12, SO_MARK=36, SO_DOMAIN=39, SO_PROTOCOL=38, SOMAXCONN=4096, SCM_RIGHTS=1,
    SCM_CREDENTIALS=2, MSG_OOB=1, MSG_PEEK=2, MSG_DONTROUTE=4, MSG_DONTWAIT=64, MSG_EOR=128,
    MSG_TRUNC=32, MSG_CTRUNC=8, MSG_WAITALL=256, MSG_NOSIGNAL=16384,
    MSG_CMSG_CLOEXEC=1073741824, MSG_ERRQUEUE=8192, MSG_CONFIRM=2048, MSG_MORE=32768,
    MSG_FASTOPEN=536870912, SOL_SOCKET=1, SOL_IP=0, SOL_TCP=6, SOL_UDP=17, SOL_CAN_BASE=100,
    SOL_CAN_RAW=101, SO_J1939_FILTER=1, SO_J1939_PROMISC=2, SO_J1939_SEND_PRIO=3,
    SO_J1939_ERRQUEUE=4, SCM_J1939_DEST_ADDR=1, SCM_J1939_DEST_NAME=2, SCM_J1939_PRIO=3,
    SCM_J1939_ERRQUEUE=4, SOL_RDS=276, SOL_ALG=279, IPPROTO_IP=0, IPPROTO_HOPOPTS=0,
    IPPROTO_ICMP=1, IPPROTO_IGMP=2, IPPROTO_IPV6=41, IPPROTO_IPIP=4, IPPROTO_TCP=6,
    IPPROTO_EGP=8, IPPROTO_PUP=12, IPPROTO_UDP=17, IPPROTO_UDPLITE=136, IPPROTO_IDP=22,
    IPPROTO_TP=29, IPPROTO_ROUTING=43, IPPROTO_FRAGMENT=44, IPPROTO_RSVP=46, IPPROTO_GRE=47,
    IPPROTO_ESP=50, IPPROTO_AH=51, IPPROTO_ICMPV6=58, IPPROTO_NONE=59, IPPROTO_DSTOPTS=60,
    IPPROTO_PIM=103, IPPROTO_SCTP=132, IPPROTO_MPTCP=262, IPPROTO_RAW=255, INADDR_ANY=0,
    INADDR_BROADCAST=4294967295, INADDR_LOOPBACK=2130706433, INADDR_UNSPEC_GROUP=3758096384,
    INADDR_ALLHOSTS_GROUP=3758096385, INADDR_MAX_LOCAL_GROUP=3758096639, INADDR_NONE=4294967295,
    IP_OPTIONS=4, IP_HDRINCL=3, IP_TOS=1, IP_TTL=2, IP_RECVOPTS=6, IP_RECVRETOPTS=7,
    IP_RECVTOS=13, IP_RETOPTS=7, IP_MULTICAST_IF=32, IP_MULTICAST_TTL=33, IP_MULTICAST_LOOP=34,
    IP_ADD_MEMBERSHIP=35, IP_DROP_MEMBERSHIP=36, IP_DEFAULT_MULTICAST_TTL=1,
    IP_DEFAULT_MULTICAST_LOOP=1, IP_MAX_MEMBERSHIPS=20, IP_TRANSPARENT=19,
    IP_BIND_ADDRESS_NO_PORT=24, IPV6_JOIN_GROUP=20, IPV6_LEAVE_GROUP=21, IPV6_MULTICAST_HOPS=18,
    IPV6_MULTICAST_IF=17, IPV6_MULTICAST_LOOP=19, IPV6_UNICAST_HOPS=16, IPV6_V6ONLY=26,
    IPV6_CHECKSUM=7, IPV6_DONTFRAG=62, IPV6_DSTOPTS=59, IPV6_HOPLIMIT=52, IPV6_HOPOPTS=54,
    IPV6_NEXTHOP=9, IPV6_PATHMTU=61, IPV6_PKTINFO=50, IPV6_RECVDSTOPTS=58, IPV6_RECVHOPLIMIT=51,
    IPV6_RECVHOPOPTS=53, IPV6_RECVPKTINFO=49, IPV6_RECVRTHDR=56, IPV6_RECVTCLASS=66,
    IPV6_RTHDR=57, IPV6_RTHDRDSTOPTS=55, IPV6_RTHDR_TYPE_0=0, IPV6_RECVPATHMTU=60,
    IPV6_TCLASS=67, TCP_NODELAY=1, TCP_MAXSEG=2, TCP_CORK=3, TCP_KEEPIDLE=4, TCP_KEEPINTVL=5,
    TCP_KEEPCNT=6, TCP_SYNCNT=7, TCP_LINGER2=8, TCP_DEFER_ACCEPT=9, TCP_WINDOW_CLAMP=10,
    TCP_INFO=11, TCP_QUICKACK=12, TCP_FASTOPEN=23, TCP_CONGESTION=13, TCP_USER_TIMEOUT=18,
    TCP_NOTSENT_LOWAT=25, EAI_ADDRFAMILY=-9, EAI_AGAIN=-3, EAI_BADFLAGS=-1, EAI_FAIL=-4,
    EAI_FAMILY=-6, EAI_MEMORY=-10, EAI_NODATA=-5, EAI_NONAME=-2, EAI_OVERFLOW=-12,
    EAI_SERVICE=-8, EAI_SOCKTYPE=-7, EAI_SYSTEM=-11, AI_PASSIVE=1, AI_CANONNAME=2,
    AI_NUMERICHOST=4, AI_NUMERICSERV=1024, AI_ALL=16, AI_ADDRCONFIG=32, AI_V4MAPPED=8,
    NI_MAXHOST=1025, NI_MAXSERV=32, NI_NOFQDN=4, NI_NUMERICHOST=1, NI_NAMEREQD=8,
    NI_NUMERICSERV=2, NI_DGRAM=16, SHUT_RD=0, SHUT_WR=1, SHUT_RDWR=2,
)
# fmt: on
globals().update(_CONSTANTS)
globals().update(
    missing_functions(
        "socket",
        "CMSG_LEN CMSG_SPACE close dup getaddrinfo gethostbyaddr gethostbyname gethostbyname_ex "
        "getnameinfo getprotobyname getservbyname getservbyport if_indextoname if_nameindex "
        "if_nametoindex inet_aton inet_ntoa inet_ntop inet_pton sethostname socketpair",
    )
)

has_ipv6 = True
error = OSError
timeout = TimeoutError
_default_timeout: float | None = None


class herror(OSError):
    __module__ = "socket"


class gaierror(OSError):
    __module__ = "socket"


class socket:
    __slots__ = ()

    def __init__(self, *arguments: object, **keywords: object) -> None:
        unsupported("a socket is not modelled")

    sendmsg = recvmsg = __init__  # `socket.py` asks for these


SocketType = socket


def gethostname() -> Any:
    from stdlib._world import host

    return host.name("socket.gethostname", "host")


def getdefaulttimeout() -> float | None:
    return _default_timeout


def setdefaulttimeout(timeout: float | None, /) -> None:
    global _default_timeout
    if timeout is not None and not timeout >= 0:
        raise ValueError("Timeout value out of range")
    _default_timeout = None if timeout is None else float(timeout)


def _swapped(number: int, size: int) -> int:
    return int.from_bytes(to_index(number).to_bytes(size, "little"), "big")


def htons(number: int, /) -> int:
    return _swapped(number, 2)


def htonl(number: int, /) -> int:
    return _swapped(number, 4)


ntohs, ntohl = htons, htonl
