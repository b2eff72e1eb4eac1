"""`python -m everypath`, for where the environment's `bin` is not on the path."""

import os
import sys

from everypath._binary import Error, find_binary

try:
    os.execv(find_binary(), ["everypath", *sys.argv[1:]])
except (Error, OSError) as error:
    print(f"everypath: {error}", file=sys.stderr)
    sys.exit(2)
