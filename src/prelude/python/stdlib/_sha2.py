"""The module `_sha2`, with which `random` makes a seed of text."""

from stdlib._hashlib import openssl_sha224, openssl_sha256, openssl_sha384, openssl_sha512

sha224, sha256 = openssl_sha224, openssl_sha256
sha384, sha512 = openssl_sha384, openssl_sha512
