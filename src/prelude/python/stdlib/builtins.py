"""The module `builtins`. It holds what programs assign to it, and looks up the rest on demand."""

__everypath_complete__ = True
