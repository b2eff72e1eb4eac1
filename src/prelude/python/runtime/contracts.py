"""What the clauses of a contract can mention."""

from copy import deepcopy


class Old:
    """`__old__`: the arguments as they were on entry."""

    def __init__(self, /, **arguments: object) -> None:
        for name, value in arguments.items():
            setattr(self, name, deepcopy(value))
