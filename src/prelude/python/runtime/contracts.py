"""What the clauses of a contract can mention."""

from _native import unsupported
from runtime.likeness import alike


class Old:
    """`__old__`: the arguments as they were on entry."""

    def __init__(self, /, **arguments: object) -> None:
        for name, value in arguments.items():
            setattr(self, name, copy_of(value))


def copy_of(argument: object) -> object:
    from copy import deepcopy

    try:
        return deepcopy(argument)
    except Exception:
        unsupported("a contract about an argument that cannot be copied is not modelled")


def is_as_copied(argument: object, copy: object) -> bool:
    if argument is None or type(argument) in (int, bool, float, str, bytes):
        return True
    return (type(argument) is not tuple and argument is copy) or alike(argument, copy)
