"""The module `_ssl`, so that programs can import `ssl`. Its constants are those of OpenSSL 3."""

from __future__ import annotations

from _native import unsupported
from runtime.gaps import missing_functions
from runtime.model_globals import add_globals
from runtime.versions import SSL_HAS_LEGACY_OPTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# fmt: off
_CONSTANTS = dict(  # noqa: C408
    SSL_ERROR_ZERO_RETURN=6, SSL_ERROR_WANT_READ=2, SSL_ERROR_WANT_WRITE=3,
    SSL_ERROR_WANT_X509_LOOKUP=4, SSL_ERROR_SYSCALL=5, SSL_ERROR_SSL=1, SSL_ERROR_WANT_CONNECT=7,
    SSL_ERROR_EOF=8, SSL_ERROR_INVALID_ERROR_CODE=10, CERT_NONE=0, CERT_OPTIONAL=1,
    CERT_REQUIRED=2, VERIFY_DEFAULT=0, VERIFY_CRL_CHECK_LEAF=4, VERIFY_CRL_CHECK_CHAIN=12,
    VERIFY_X509_STRICT=32, VERIFY_ALLOW_PROXY_CERTS=64, VERIFY_X509_TRUSTED_FIRST=32768,
    VERIFY_X509_PARTIAL_CHAIN=524288, ALERT_DESCRIPTION_CLOSE_NOTIFY=0,
    ALERT_DESCRIPTION_UNEXPECTED_MESSAGE=10, ALERT_DESCRIPTION_BAD_RECORD_MAC=20,
    ALERT_DESCRIPTION_RECORD_OVERFLOW=22, ALERT_DESCRIPTION_DECOMPRESSION_FAILURE=30,
    ALERT_DESCRIPTION_HANDSHAKE_FAILURE=40, ALERT_DESCRIPTION_BAD_CERTIFICATE=42,
    ALERT_DESCRIPTION_UNSUPPORTED_CERTIFICATE=43, ALERT_DESCRIPTION_CERTIFICATE_REVOKED=44,
    ALERT_DESCRIPTION_CERTIFICATE_EXPIRED=45, ALERT_DESCRIPTION_CERTIFICATE_UNKNOWN=46,
    ALERT_DESCRIPTION_ILLEGAL_PARAMETER=47, ALERT_DESCRIPTION_UNKNOWN_CA=48,
    ALERT_DESCRIPTION_ACCESS_DENIED=49, ALERT_DESCRIPTION_DECODE_ERROR=50,
    ALERT_DESCRIPTION_DECRYPT_ERROR=51, ALERT_DESCRIPTION_PROTOCOL_VERSION=70,
    ALERT_DESCRIPTION_INSUFFICIENT_SECURITY=71, ALERT_DESCRIPTION_INTERNAL_ERROR=80,
    ALERT_DESCRIPTION_USER_CANCELLED=90, ALERT_DESCRIPTION_NO_RENEGOTIATION=100,
    ALERT_DESCRIPTION_UNSUPPORTED_EXTENSION=110, ALERT_DESCRIPTION_CERTIFICATE_UNOBTAINABLE=111,
    ALERT_DESCRIPTION_UNRECOGNIZED_NAME=112, ALERT_DESCRIPTION_BAD_CERTIFICATE_STATUS_RESPONSE=113,
    ALERT_DESCRIPTION_BAD_CERTIFICATE_HASH_VALUE=114, ALERT_DESCRIPTION_UNKNOWN_PSK_IDENTITY=115,
    PROTOCOL_SSLv23=2, PROTOCOL_TLS=2, PROTOCOL_TLS_CLIENT=16, PROTOCOL_TLS_SERVER=17,
    PROTOCOL_TLSv1=3, PROTOCOL_TLSv1_1=4, PROTOCOL_TLSv1_2=5, OP_ALL=2147483728, OP_NO_SSLv2=0,
    OP_NO_SSLv3=33554432, OP_NO_TLSv1=67108864, OP_NO_TLSv1_1=268435456, OP_NO_TLSv1_2=134217728,
    OP_NO_TLSv1_3=536870912, OP_CIPHER_SERVER_PREFERENCE=4194304, OP_SINGLE_DH_USE=0,
    OP_NO_TICKET=16384, OP_SINGLE_ECDH_USE=0, OP_NO_COMPRESSION=131072,
    OP_ENABLE_MIDDLEBOX_COMPAT=1048576, OP_NO_RENEGOTIATION=1073741824,
    OP_IGNORE_UNEXPECTED_EOF=128, HOSTFLAG_ALWAYS_CHECK_SUBJECT=1, HOSTFLAG_NEVER_CHECK_SUBJECT=32,
    HOSTFLAG_NO_WILDCARDS=2, HOSTFLAG_NO_PARTIAL_WILDCARDS=4, HOSTFLAG_MULTI_LABEL_WILDCARDS=8,
    HOSTFLAG_SINGLE_LABEL_SUBDOMAINS=16, ENCODING_PEM=1, ENCODING_DER=2,
    PROTO_MINIMUM_SUPPORTED=-2, PROTO_MAXIMUM_SUPPORTED=-1, PROTO_SSLv3=768, PROTO_TLSv1=769,
    PROTO_TLSv1_1=770, PROTO_TLSv1_2=771, PROTO_TLSv1_3=772, HAS_SNI=True, HAS_TLS_UNIQUE=True,
    HAS_ECDH=True, HAS_NPN=False, HAS_ALPN=True, HAS_SSLv2=False, HAS_SSLv3=False, HAS_TLSv1=True,
    HAS_TLSv1_1=True, HAS_TLSv1_2=True, HAS_TLSv1_3=True,
)
# fmt: on
add_globals(__name__, _CONSTANTS)
if SSL_HAS_LEGACY_OPTIONS:
    OP_LEGACY_SERVER_CONNECT = 4
    OP_ENABLE_KTLS = 8
add_globals(
    __name__,
    missing_functions("ssl", "RAND_add RAND_bytes RAND_status get_default_verify_paths nid2obj"),
)

# `ssl` asks for these as it is imported.
_PURPOSES = {
    "1.3.6.1.5.5.7.3.1": (129, "serverAuth", "TLS Web Server Authentication"),
    "1.3.6.1.5.5.7.3.2": (130, "clientAuth", "TLS Web Client Authentication"),
}


def txt2obj(txt: str, name: bool = False) -> tuple[int, str, str, str]:
    if txt not in _PURPOSES:
        unsupported("the object identifiers of OpenSSL are not modelled")
    return (*_PURPOSES[txt], txt)


class SSLError(OSError):
    __module__ = "ssl"
    __unmodelled__ = ()

    def __str__(self) -> str:
        return self.strerror if isinstance(self.strerror, str) else str(self.args)


class SSLCertVerificationError(SSLError, ValueError):
    __module__ = "ssl"
    __unmodelled__ = ()


SSLEOFError, SSLSyscallError, SSLWantReadError, SSLWantWriteError, SSLZeroReturnError = [
    type(f"SSL{kind}Error", (SSLError,), {"__module__": "ssl", "__unmodelled__": ()})
    for kind in ("EOF", "Syscall", "WantRead", "WantWrite", "ZeroReturn")
]


def _refuse(*arguments: object, **keywords: object) -> Any:
    unsupported("TLS is not modelled")


class _SSLContext:
    __new__ = _refuse
    minimum_version = property(_refuse)  # `ssl` asks whether it is there


class MemoryBIO:
    __new__ = _refuse


class SSLSession:
    __new__ = _refuse
