"""The module `_sha256`, which became a part of `_sha2` in 3.12."""

from stdlib._sha2 import sha224 as sha224
from stdlib._sha2 import sha256 as sha256
