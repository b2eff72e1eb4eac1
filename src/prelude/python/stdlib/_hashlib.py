"""Message digests and HMAC. On symbolic data a digest is any bytes of its size."""

from __future__ import annotations

from _native import (
    as_str,
    concrete,
    constant_digest,
    constant_pbkdf2_block,
    constant_shake,
    is_constant_number,
    is_constant_text,
    unsupported,
)
from runtime.buffers import to_bytes
from runtime.digests import Digest, data_to_hash, open_digest
from runtime.octets import open_bytes, to_c_string
from runtime.sequences import to_count
from runtime.versions import HASH_NAME_KEEPS_ITS_ERROR, HASHES_TAKE_DATA_BY_KEYWORD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__everypath_complete__ = True

# The size of a digest and of a block.
_SIZES = {
    "md5": (16, 64),
    "sha1": (20, 64),
    "sha224": (28, 64),
    "sha256": (32, 64),
    "sha384": (48, 128),
    "sha512": (64, 128),
    "sha512_224": (28, 128),
    "sha512_256": (32, 128),
    "sha3_224": (28, 144),
    "sha3_256": (32, 136),
    "sha3_384": (48, 104),
    "sha3_512": (64, 72),
    "shake_128": (0, 168),
    "shake_256": (0, 136),
    "blake2b": (64, 128),
    "blake2s": (32, 64),
}
# How OpenSSL may spell them, in lower case.
_ALIASES = {name.replace("_", "-"): name for name in _SIZES} | {
    "sha-1": "sha1",
    "sha512/224": "sha512_224",
    "sha512/256": "sha512_256",
    "shake128": "shake_128",
    "shake256": "shake_256",
    "blake2b512": "blake2b",
    "blake2s256": "blake2s",
}
_ALIASES |= {
    f"{family}-{bits}": f"sha{bits}" for family in ("sha", "sha2") for bits in (224, 256, 384, 512)
}
# Whether OpenSSL has these depends on how it was built.
_OPTIONAL = (
    "md2",
    "md4",
    "md5-",
    "mdc2",
    "ripemd",
    "rmd",
    "sm3",
    "whirlpool",
    "keccak",
    "ssl3-",
    "rsa-",
)

openssl_md_meth_names = frozenset(_SIZES)


class UnsupportedDigestmodError(ValueError):
    __unmodelled__ = ()


def _algorithm(name: str) -> str:
    if to_c_string(name) in _SIZES:
        return name
    if name.lower().startswith(_OPTIONAL):
        unsupported(f"the hash {name} is not modelled")
    if name.lower() not in _ALIASES:
        raise UnsupportedDigestmodError(f"unsupported hash type {name}")
    return _ALIASES[name.lower()]


def _digest(algorithm: str, data: bytes) -> bytes:
    if algorithm.startswith("blake2"):
        import _blake2

        return getattr(_blake2, algorithm)(data).digest()  # type: ignore[no-any-return]
    if is_constant_text(data):
        return constant_digest(algorithm, data)
    return open_digest(algorithm, data, _SIZES[algorithm][0])


class HASH(Digest):
    __unmodelled__ = ()
    __slots__ = ()

    def digest(self) -> bytes:
        return _digest(self._name, self._data)


class HASHXOF(HASH):
    __unmodelled__ = ()
    __slots__ = ()

    def digest(self, length: int) -> bytes:  # type: ignore[override]
        size = to_count(length)
        if size < 0:
            unsupported("a digest of negative length is not modelled")
        if is_constant_text(self._data):
            return constant_shake(self.block_size, self._data, concrete(size))
        return open_bytes(size, "a digest of symbolic data")

    def hexdigest(self, length: int) -> str:  # type: ignore[override]
        return self.digest(length).hex()


class HMAC(Digest):
    __unmodelled__ = ()
    __slots__ = ()

    def digest(self) -> bytes:
        return _hmac(self._name.removeprefix("hmac-"), self._settings, self._data)


def _hmac(algorithm: str, key: bytes, message: bytes) -> bytes:
    size, block_size = _SIZES[algorithm]
    if not (is_constant_text(key) and is_constant_text(message)):
        return open_digest((algorithm, key), message, size)
    padded = (_digest(algorithm, key) if len(key) > block_size else key).ljust(block_size, b"\0")
    inner = _digest(algorithm, bytes([byte ^ 0x36 for byte in padded]) + message)
    return _digest(algorithm, bytes([byte ^ 0x5C for byte in padded]) + inner)


def new(name: str, string: Any = b"", *, usedforsecurity: bool = True, **others: Any) -> HASH:
    if others:
        if not HASHES_TAKE_DATA_BY_KEYWORD or list(others) != ["data"]:
            raise TypeError(f"'{next(iter(others))}' is an invalid keyword argument")
        string = others["data"]
    data = data_to_hash(string)
    if not HASH_NAME_KEEPS_ITS_ERROR:
        try:
            to_c_string(name)
        except (TypeError, ValueError):
            raise TypeError("name must be a string") from None
    algorithm = _algorithm(name)
    cls = HASHXOF if algorithm.startswith("shake") else HASH
    return cls._begin(algorithm, _SIZES[algorithm], None, data)


def openssl_md5(*arguments: Any, **keywords: Any) -> HASH:
    return new("md5", *arguments, **keywords)


def openssl_sha1(*arguments: Any, **keywords: Any) -> HASH:
    return new("sha1", *arguments, **keywords)


def openssl_sha224(*arguments: Any, **keywords: Any) -> HASH:
    return new("sha224", *arguments, **keywords)


def openssl_sha256(*arguments: Any, **keywords: Any) -> HASH:
    return new("sha256", *arguments, **keywords)


def openssl_sha384(*arguments: Any, **keywords: Any) -> HASH:
    return new("sha384", *arguments, **keywords)


def openssl_sha512(*arguments: Any, **keywords: Any) -> HASH:
    return new("sha512", *arguments, **keywords)


def openssl_sha3_224(*arguments: Any, **keywords: Any) -> HASH:
    return new("sha3_224", *arguments, **keywords)


def openssl_sha3_256(*arguments: Any, **keywords: Any) -> HASH:
    return new("sha3_256", *arguments, **keywords)


def openssl_sha3_384(*arguments: Any, **keywords: Any) -> HASH:
    return new("sha3_384", *arguments, **keywords)


def openssl_sha3_512(*arguments: Any, **keywords: Any) -> HASH:
    return new("sha3_512", *arguments, **keywords)


def openssl_shake_128(*arguments: Any, **keywords: Any) -> HASH:
    return new("shake_128", *arguments, **keywords)


def openssl_shake_256(*arguments: Any, **keywords: Any) -> HASH:
    return new("shake_256", *arguments, **keywords)


_constructors = {
    openssl_md5: "md5",
    openssl_sha1: "sha1",
    openssl_sha224: "sha224",
    openssl_sha256: "sha256",
    openssl_sha384: "sha384",
    openssl_sha512: "sha512",
    openssl_sha3_224: "sha3_224",
    openssl_sha3_256: "sha3_256",
    openssl_sha3_384: "sha3_384",
    openssl_sha3_512: "sha3_512",
    openssl_shake_128: "shake_128",
    openssl_shake_256: "shake_256",
}


def _keyed_algorithm(digestmod: Any) -> str:
    if not isinstance(digestmod, str) and digestmod not in _constructors:
        raise UnsupportedDigestmodError(f"Unsupported digestmod {digestmod!r}")
    algorithm = _algorithm(_constructors.get(digestmod, digestmod))
    if algorithm.startswith("shake"):
        raise ValueError("no reason supplied")
    return algorithm


def hmac_new(key: Any, msg: Any = b"", digestmod: Any = ...) -> HMAC:
    secret = to_bytes(key)
    if digestmod is ...:
        raise TypeError("Missing required parameter 'digestmod'.")
    algorithm = _keyed_algorithm(digestmod)
    data = b"" if msg is None else data_to_hash(msg)
    return HMAC._begin(f"hmac-{algorithm}", _SIZES[algorithm], secret, data)


def hmac_digest(key: Any, msg: Any, digest: Any) -> bytes:
    secret, data = to_bytes(key), to_bytes(msg)
    return _hmac(_keyed_algorithm(digest), secret, data)


def pbkdf2_hmac(
    hash_name: str, password: Any, salt: Any, iterations: int, dklen: int | None = None
) -> bytes:
    password, salt, rounds = to_bytes(password), to_bytes(salt), to_count(iterations)
    algorithm = _keyed_algorithm(to_c_string(hash_name))
    size = _SIZES[algorithm][0] if dklen is None else to_count(dklen)
    for what, number in (("iteration value", rounds), ("key length", size)):
        if number < 1:
            raise ValueError(f"{what} must be greater than 0.")
        if number >= 2**31:
            raise OverflowError(f"{what} is too great.")
    if not all([is_constant_text(password), is_constant_text(salt), is_constant_number(rounds)]):
        return open_digest((algorithm, salt, rounds, size), password, size)
    key = b""
    while len(key) < size:
        number = len(key) // _SIZES[algorithm][0] + 1
        key += constant_pbkdf2_block(algorithm, password, salt + number.to_bytes(4), rounds)
    return key[:size]


def scrypt(password: Any, **settings: Any) -> bytes:
    unsupported("hashlib.scrypt() is not modelled")


def compare_digest(a: Any, b: Any, /) -> bool:
    if isinstance(a, str) and isinstance(b, str):
        if not (str.isascii(a) & str.isascii(b)):
            raise TypeError("comparing strings with non-ASCII characters is not supported")
        return as_str(a) == as_str(b)
    return to_bytes(a) == to_bytes(b)


def get_fips_mode() -> int:
    return 0
