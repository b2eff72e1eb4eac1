"""What the clauses of a contract can mention."""

from _native import unsupported


class Old:
    """`__old__`: the arguments as they were on entry."""

    def __init__(self, /, **arguments: object) -> None:
        from copy import deepcopy

        for name, value in arguments.items():
            try:
                setattr(self, name, deepcopy(value))
            except Exception:
                unsupported("`__old__` of an argument that cannot be copied is not modelled")
