"""The module `_md5`, on which `hashlib` falls back."""

from stdlib._hashlib import openssl_md5

md5 = openssl_md5
