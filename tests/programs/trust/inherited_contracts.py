#: check Renamed.scale => bug postcondition
#: check Wider.scale => bug ZeroDivisionError
#: check Spread.scale => unsupported
#: check Kept.__init__ => proved
#: check Kept.size.fset => proved
#: check Kept.size => bug postcondition
#: check calls_with_zero => bug precondition
#: check calls_well => proved
#: check sorts_its_own => proved
#: check sorts_in_place => bug mutation
#: check edits_a_row => bug mutation
#: check puts_it_back => proved
#: check guarded => proved
"""An override is bound by the clauses of its bases, and `post[...]` by what it lists."""


class Scaler:
    def __init__(self, n: int = 1) -> None:
        """post: n > 0"""

    def scale(self, n: int) -> int:
        """
        pre: n > 0
        post: _ >= __old__.n
        """
        return n

    @property
    def size(self) -> int:
        """post: _ > 0"""
        return 1


class Renamed(Scaler):
    def scale(self, amount: int) -> int:
        return amount - 1


class Wider(Scaler):
    def scale(self, n: int) -> int:
        """pre: n >= 0"""
        return n + 1 // n


class Spread(Scaler):
    def scale(self, *numbers: int) -> int:
        return 0


class Kept(Scaler):
    def __init__(self, n: int = 0) -> None:
        pass

    def scale(self, n: int) -> int:
        return n

    @property
    def size(self) -> int:
        return 0

    @size.setter
    def size(self, value: int) -> None:
        pass


def calls_with_zero() -> int:
    return Kept().scale(0)


def calls_well(n: int) -> int:
    return Kept().scale(abs(n) + 1)


def sorts_its_own(items: list[int], out: list[int]) -> None:
    """post[out]: True"""
    out.append(len(items))


def sorts_in_place(items: list[int]) -> None:
    """post[]: True"""
    items.sort()


def edits_a_row(rows: tuple[list[int], int]) -> None:
    """post[]: True"""
    rows[0].append(1)


def puts_it_back(items: list[int]) -> None:
    """post[]: True"""
    items.append(1)
    items.pop()


def guarded(items: list[int]) -> int:
    """post: implies(len(items) > 0, _ == items[0])"""
    return items[0] if items else 0
