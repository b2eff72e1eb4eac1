"""The module `_sha512`, which became a part of `_sha2` in 3.12."""

from stdlib._sha2 import sha384 as sha384
from stdlib._sha2 import sha512 as sha512
