#: check roll --timeout 3 => unknown
"""A skipped statement may have fixed the seed."""

import os
import random

random.seed(int(os.environ.get("SEED", "1")))


def roll() -> int:
    return 1 // (random.randint(1, 6) - 6)
