"""The module `_sha3`, on which `hashlib` falls back."""

from stdlib._hashlib import (
    openssl_sha3_224,
    openssl_sha3_256,
    openssl_sha3_384,
    openssl_sha3_512,
    openssl_shake_128,
    openssl_shake_256,
)

sha3_224, sha3_256 = openssl_sha3_224, openssl_sha3_256
sha3_384, sha3_512 = openssl_sha3_384, openssl_sha3_512
shake_128, shake_256 = openssl_shake_128, openssl_shake_256
