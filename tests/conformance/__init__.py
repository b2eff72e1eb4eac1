"""Compares every modelled function, method and operator with CPython. See README.md."""
