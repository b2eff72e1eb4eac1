"""The script that calls the function under analysis. Nothing is known of it."""

from _native import unknown

__file__ = unknown("the file of the main script is not modelled")
