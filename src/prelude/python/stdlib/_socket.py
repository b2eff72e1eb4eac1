"""The module `_socket`, with its constants and conversions. No socket can be made."""

from __future__ import annotations

from _native import type_name, unsupported
from runtime.buffers import to_bytes
from runtime.gaps import missing_functions
from runtime.model_globals import add_globals
from runtime.sequences import to_c_int, to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# fmt: off
_CONSTANTS = dict(  # noqa: C408
    AF_UNSPEC=0, AF_INET=2, AF_UNIX=1, AF_AX25=3, AF_IPX=4, AF_APPLETALK=5, AF_NETROM=6,
    AF_BRIDGE=7, AF_ATMPVC=8, AF_ALG=38, AF_X25=9, AF_INET6=10, AF_ROSE=11, AF_DECnet=12,
    AF_NETBEUI=13, AF_SECURITY=14, AF_KEY=15, AF_NETLINK=16, NETLINK_ROUTE=0,
    NETLINK_USERSOCK=2, NETLINK_FIREWALL=3, NETLINK_NFLOG=5, NETLINK_XFRM=6, NETLINK_IP6_FW=13,
    NETLINK_DNRTMSG=14, NETLINK_CRYPTO=21, AF_QIPCRTR=42, AF_VSOCK=40,
    SO_VM_SOCKETS_BUFFER_SIZE=0, SO_VM_SOCKETS_BUFFER_MIN_SIZE=1,
    SO_VM_SOCKETS_BUFFER_MAX_SIZE=2, VMADDR_CID_ANY=4294967295, VMADDR_PORT_ANY=4294967295,
    VMADDR_CID_HOST=2, VM_SOCKETS_INVALID_VERSION=4294967295,
    IOCTL_VM_SOCKETS_GET_LOCAL_CID=1977, AF_ROUTE=16, AF_ASH=18, AF_ECONET=19, AF_ATMSVC=20,
    AF_SNA=22, AF_IRDA=23, AF_PPPOX=24, AF_WANPIPE=25, AF_LLC=26, AF_CAN=29, PF_CAN=29,
    AF_RDS=21, PF_RDS=21, AF_PACKET=17, PF_PACKET=17, PACKET_HOST=0, PACKET_BROADCAST=1,
    PACKET_MULTICAST=2, PACKET_OTHERHOST=3, PACKET_OUTGOING=4, PACKET_LOOPBACK=5,
    PACKET_FASTROUTE=6, AF_TIPC=30, TIPC_ADDR_NAMESEQ=1, TIPC_ADDR_NAME=2, TIPC_ADDR_ID=3,
    TIPC_ZONE_SCOPE=1, TIPC_CLUSTER_SCOPE=2, TIPC_NODE_SCOPE=3, SOL_TIPC=271,
    TIPC_IMPORTANCE=127, TIPC_SRC_DROPPABLE=128, TIPC_DEST_DROPPABLE=129, TIPC_CONN_TIMEOUT=130,
    TIPC_LOW_IMPORTANCE=0, TIPC_MEDIUM_IMPORTANCE=1, TIPC_HIGH_IMPORTANCE=2,
    TIPC_CRITICAL_IMPORTANCE=3, TIPC_SUB_PORTS=1, TIPC_SUB_SERVICE=2, TIPC_SUB_CANCEL=4,
    TIPC_WAIT_FOREVER=-1, TIPC_PUBLISHED=1, TIPC_WITHDRAWN=2, TIPC_SUBSCR_TIMEOUT=3,
    TIPC_CFG_SRV=0, TIPC_TOP_SRV=1, ALG_SET_KEY=1, ALG_SET_IV=2, ALG_SET_OP=3,
    ALG_SET_AEAD_ASSOCLEN=4, ALG_SET_AEAD_AUTHSIZE=5, ALG_SET_PUBKEY=6, ALG_OP_DECRYPT=0,
    ALG_OP_ENCRYPT=1, ALG_OP_SIGN=2, ALG_OP_VERIFY=3, SOCK_STREAM=1, SOCK_DGRAM=2, SOCK_RAW=3,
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
    SOL_CAN_RAW=101, CAN_RAW=1, CAN_EFF_FLAG=2147483648, CAN_RTR_FLAG=1073741824,
    CAN_ERR_FLAG=536870912, CAN_SFF_MASK=2047, CAN_EFF_MASK=536870911, CAN_ERR_MASK=536870911,
    CAN_ISOTP=6, CAN_J1939=7, CAN_RAW_FILTER=1, CAN_RAW_LOOPBACK=3, CAN_RAW_RECV_OWN_MSGS=4,
    CAN_RAW_FD_FRAMES=5, CAN_RAW_JOIN_FILTERS=6, CAN_BCM=2, CAN_BCM_TX_SETUP=1,
    CAN_BCM_TX_DELETE=2, CAN_BCM_TX_READ=3, CAN_BCM_TX_SEND=4, CAN_BCM_RX_SETUP=5,
    CAN_BCM_RX_DELETE=6, CAN_BCM_RX_READ=7, CAN_BCM_TX_STATUS=8, CAN_BCM_TX_EXPIRED=9,
    CAN_BCM_RX_STATUS=10, CAN_BCM_RX_TIMEOUT=11, CAN_BCM_RX_CHANGED=12, CAN_BCM_SETTIMER=1,
    CAN_BCM_STARTTIMER=2, CAN_BCM_TX_COUNTEVT=4, CAN_BCM_TX_ANNOUNCE=8, CAN_BCM_TX_CP_CAN_ID=16,
    CAN_BCM_RX_FILTER_ID=32, CAN_BCM_RX_CHECK_DLC=64, CAN_BCM_RX_NO_AUTOTIMER=128,
    CAN_BCM_RX_ANNOUNCE_RESUME=256, CAN_BCM_TX_RESET_MULTI_IDX=512, CAN_BCM_RX_RTR_FRAME=1024,
    CAN_BCM_CAN_FD_FRAME=2048, J1939_MAX_UNICAST_ADDR=253, J1939_IDLE_ADDR=254,
    J1939_NO_ADDR=255, J1939_NO_NAME=0, J1939_PGN_REQUEST=59904,
    J1939_PGN_ADDRESS_CLAIMED=60928, J1939_PGN_ADDRESS_COMMANDED=65240,
    J1939_PGN_PDU1_MAX=261888, J1939_PGN_MAX=262143, J1939_NO_PGN=262144, SO_J1939_FILTER=1,
    SO_J1939_PROMISC=2, SO_J1939_SEND_PRIO=3, SO_J1939_ERRQUEUE=4, SCM_J1939_DEST_ADDR=1,
    SCM_J1939_DEST_NAME=2, SCM_J1939_PRIO=3, SCM_J1939_ERRQUEUE=4, J1939_NLA_PAD=0,
    J1939_NLA_BYTES_ACKED=1, J1939_EE_INFO_NONE=0, J1939_EE_INFO_TX_ABORT=1,
    J1939_FILTER_MAX=512, SOL_RDS=276, SOL_ALG=279, IPPROTO_IP=0, IPPROTO_HOPOPTS=0,
    IPPROTO_ICMP=1, IPPROTO_IGMP=2, IPPROTO_IPV6=41, IPPROTO_IPIP=4, IPPROTO_TCP=6,
    IPPROTO_EGP=8, IPPROTO_PUP=12, IPPROTO_UDP=17, IPPROTO_UDPLITE=136, UDPLITE_SEND_CSCOV=10,
    UDPLITE_RECV_CSCOV=11, IPPROTO_IDP=22, IPPROTO_TP=29, IPPROTO_ROUTING=43,
    IPPROTO_FRAGMENT=44, IPPROTO_RSVP=46, IPPROTO_GRE=47, IPPROTO_ESP=50, IPPROTO_AH=51,
    IPPROTO_ICMPV6=58, IPPROTO_NONE=59, IPPROTO_DSTOPTS=60, IPPROTO_PIM=103, IPPROTO_SCTP=132,
    IPPROTO_MPTCP=262, IPPROTO_RAW=255, IPPORT_RESERVED=1024, IPPORT_USERRESERVED=5000,
    INADDR_ANY=0, INADDR_BROADCAST=4294967295, INADDR_LOOPBACK=2130706433,
    INADDR_UNSPEC_GROUP=3758096384, INADDR_ALLHOSTS_GROUP=3758096385,
    INADDR_MAX_LOCAL_GROUP=3758096639, INADDR_NONE=4294967295, IP_OPTIONS=4, IP_HDRINCL=3,
    IP_TOS=1, IP_TTL=2, IP_RECVOPTS=6, IP_RECVRETOPTS=7, IP_RECVTOS=13, IP_RETOPTS=7,
    IP_MULTICAST_IF=32, IP_MULTICAST_TTL=33, IP_MULTICAST_LOOP=34, IP_ADD_MEMBERSHIP=35,
    IP_DROP_MEMBERSHIP=36, IP_DEFAULT_MULTICAST_TTL=1, IP_DEFAULT_MULTICAST_LOOP=1,
    IP_MAX_MEMBERSHIPS=20, IP_TRANSPARENT=19, IP_BIND_ADDRESS_NO_PORT=24, IPV6_JOIN_GROUP=20,
    IPV6_LEAVE_GROUP=21, IPV6_MULTICAST_HOPS=18, IPV6_MULTICAST_IF=17, IPV6_MULTICAST_LOOP=19,
    IPV6_UNICAST_HOPS=16, IPV6_V6ONLY=26, IPV6_CHECKSUM=7, IPV6_DONTFRAG=62, IPV6_DSTOPTS=59,
    IPV6_HOPLIMIT=52, IPV6_HOPOPTS=54, IPV6_NEXTHOP=9, IPV6_PATHMTU=61, IPV6_PKTINFO=50,
    IPV6_RECVDSTOPTS=58, IPV6_RECVHOPLIMIT=51, IPV6_RECVHOPOPTS=53, IPV6_RECVPKTINFO=49,
    IPV6_RECVRTHDR=56, IPV6_RECVTCLASS=66, IPV6_RTHDR=57, IPV6_RTHDRDSTOPTS=55,
    IPV6_RTHDR_TYPE_0=0, IPV6_RECVPATHMTU=60, IPV6_TCLASS=67, TCP_NODELAY=1, TCP_MAXSEG=2,
    TCP_CORK=3, TCP_KEEPIDLE=4, TCP_KEEPINTVL=5, TCP_KEEPCNT=6, TCP_SYNCNT=7, TCP_LINGER2=8,
    TCP_DEFER_ACCEPT=9, TCP_WINDOW_CLAMP=10, TCP_INFO=11, TCP_QUICKACK=12, TCP_FASTOPEN=23,
    TCP_CONGESTION=13, TCP_USER_TIMEOUT=18, TCP_NOTSENT_LOWAT=25, EAI_ADDRFAMILY=-9,
    EAI_AGAIN=-3, EAI_BADFLAGS=-1, EAI_FAIL=-4, EAI_FAMILY=-6, EAI_MEMORY=-10, EAI_NODATA=-5,
    EAI_NONAME=-2, EAI_OVERFLOW=-12, EAI_SERVICE=-8, EAI_SOCKTYPE=-7, EAI_SYSTEM=-11,
    AI_PASSIVE=1, AI_CANONNAME=2, AI_NUMERICHOST=4, AI_NUMERICSERV=1024, AI_ALL=16,
    AI_ADDRCONFIG=32, AI_V4MAPPED=8, NI_MAXHOST=1025, NI_MAXSERV=32, NI_NOFQDN=4,
    NI_NUMERICHOST=1, NI_NAMEREQD=8, NI_NUMERICSERV=2, NI_DGRAM=16, SHUT_RD=0, SHUT_WR=1,
    SHUT_RDWR=2,
)
# fmt: on
add_globals(__name__, _CONSTANTS)
add_globals(
    __name__,
    missing_functions(
        "socket",
        "CMSG_LEN CMSG_SPACE close dup getaddrinfo gethostbyaddr gethostbyname gethostbyname_ex "
        "getnameinfo getprotobyname getservbyname getservbyport if_indextoname if_nameindex "
        "if_nametoindex sethostname socketpair",
    ),
)

__everypath_complete__ = True

has_ipv6 = True
error = OSError
timeout = TimeoutError
_default_timeout: float | None = None


class herror(OSError):
    __module__ = "socket"
    __unmodelled__ = ()


class gaierror(OSError):
    __module__ = "socket"
    __unmodelled__ = ()


class socket:
    __slots__ = ()
    __unmodelled__ = (
        *("__del__", "_accept", "bind", "close", "connect", "connect_ex", "detach", "family"),
        *("fileno", "getblocking", "getpeername", "getsockname", "getsockopt", "gettimeout"),
        *("listen", "proto", "recv", "recv_into", "recvfrom", "recvfrom_into", "recvmsg_into"),
        *("send", "sendall", "sendmsg_afalg", "sendto", "setblocking", "setsockopt", "settimeout"),
        *("shutdown", "timeout", "type"),
    )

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


def _require_text(text: object, complaint: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{complaint} must be str, not {type_name(text)}")
    if b"\0" in text.encode():
        raise ValueError("embedded null character")
    return text


def _number(text: str, base: int) -> int:
    """It is -1 unless the text has only digits of that base, and at least one."""
    digits = "0123456789abcdefABCDEF" if base == 16 else "0123456789"[:base]
    return int(text, base) if text and all(letter in digits for letter in text) else -1


def _number_as_in_c(text: str) -> int:
    if text.startswith(("0x", "0X")):
        return _number(text[2:], 16)
    return _number(text, 8 if text.startswith("0") else 10)


def inet_aton(ip_addr: str, /) -> bytes:
    """As in glibc: the last of up to four numbers fills the rest, and a space ends the address."""
    text = _require_text(ip_addr, "inet_aton() argument 1")
    for space in " \t\n\v\f\r":
        text = text.partition(space)[0]
    *leading, last = [_number_as_in_c(part) for part in text.split(".", 3)]
    room = 4 - len(leading)
    if any([not 0 <= each < 256 for each in leading]) or not 0 <= last < 256**room:
        raise OSError("illegal IP address string passed to inet_aton")
    return bytes(leading) + last.to_bytes(room, "big")


def inet_ntoa(packed_ip: Any, /) -> str:
    packed = to_bytes(packed_ip)
    if len(packed) != 4:
        raise OSError("packed IP wrong length")
    return f"{packed[0]}.{packed[1]}.{packed[2]}.{packed[3]}"


def _pack_quad(text: str) -> bytes | None:
    parts = text.split(".", 3)
    numbers = [-1 if len(part) > 1 and part[0] == "0" else _number(part, 10) for part in parts]
    is_valid = len(numbers) == 4 and all([0 <= each < 256 for each in numbers])
    return bytes(numbers) if is_valid else None


def _pack_groups(text: str, may_end_in_quad: bool) -> bytes | None:
    groups = text.split(":", 7) if text else []
    quad = _pack_quad(groups.pop()) if may_end_in_quad and groups and "." in groups[-1] else b""
    numbers = [_number(group, 16) if len(group) <= 4 else -1 for group in groups]
    if quad is None or -1 in numbers:
        return None
    return b"".join([number.to_bytes(2, "big") for number in numbers]) + quad


def _pack_version_6(text: str) -> bytes | None:
    before, gap, after = text.partition("::")
    head, tail = _pack_groups(before, not gap), _pack_groups(after, True)
    if head is None or tail is None:
        return None
    room = 16 - len(head) - len(tail)
    return head + bytes(room) + tail if (room > 0 if gap else room == 0) else None


def inet_pton(af: int, ip: str, /) -> bytes:
    family, text = to_c_int(af), _require_text(ip, "inet_pton() argument 2")
    if family not in (_CONSTANTS["AF_INET"], _CONSTANTS["AF_INET6"]):
        raise OSError(97, "Address family not supported by protocol")
    packed = _pack_quad(text) if family == _CONSTANTS["AF_INET"] else _pack_version_6(text)
    if packed is None:
        raise OSError("illegal IP address string passed to inet_pton")
    return packed


def _show_version_6(packed: bytes) -> str:
    groups = [packed[at] * 256 + packed[at + 1] for at in range(0, 16, 2)]
    start = size = run = 0  # of the first among the longest runs of zeros
    for at, group in enumerate(groups):
        run = run + 1 if group == 0 else 0
        if run > size:
            start, size = at + 1 - run, run
    if start == 0 and (size == 6 or (size == 5 and groups[5] == 0xFFFF)):
        return ("::" if size == 6 else "::ffff:") + inet_ntoa(packed[12:])
    shown = [f"{group:x}" for group in groups]
    if size < 2:
        return ":".join(shown)
    return ":".join(shown[:start]) + "::" + ":".join(shown[start + size :])


def inet_ntop(af: int, packed_ip: Any, /) -> str:
    family, packed = to_c_int(af), to_bytes(packed_ip)
    if family not in (_CONSTANTS["AF_INET"], _CONSTANTS["AF_INET6"]):
        raise ValueError(f"unknown address family {family}")
    if len(packed) != (4 if family == _CONSTANTS["AF_INET"] else 16):
        raise ValueError("invalid length of packed IP address string")
    return inet_ntoa(packed) if len(packed) == 4 else _show_version_6(packed)
