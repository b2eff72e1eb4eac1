#: check roll => unsupported
"""A skipped statement may have fixed the seed."""

import pyexpat
import random

random.seed(pyexpat.version_info[0])


def roll() -> int:
    return 1 // (random.randint(1, 6) - 6)
