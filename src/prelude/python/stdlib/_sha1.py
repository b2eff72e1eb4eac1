"""The module `_sha1`, on which `hashlib` falls back."""

from stdlib._hashlib import openssl_sha1

sha1 = openssl_sha1
