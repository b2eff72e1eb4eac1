"""`_imp`, as far as `inspect` and `importlib.machinery` need it. Imports are the engine's own."""

from __future__ import annotations

import sys

check_hash_based_pycs = "default"


def extension_suffixes() -> list[str]:
    return [f".{sys.implementation.cache_tag}-x86_64-linux-gnu.so", ".abi3.so", ".so"]
