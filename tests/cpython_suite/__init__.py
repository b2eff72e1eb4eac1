"""Runs CPython's own tests under `everypath run`."""
