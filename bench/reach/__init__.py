"""`check` on a sample of 100 popular packages, with CPython as the referee."""
