#: check Bound.first => bug IndexError
#: check Dispatched.share => bug ZeroDivisionError
#: check Helped.first => bug IndexError
#: check Listed.first => bug IndexError
#: check Chosen.first => bug IndexError
#: check Unbound.first => bug IndexError
#: check Shifted.share => bug ZeroDivisionError
#: check Guarded.share => bug ZeroDivisionError
#: check Drained.peek => bug ValueError
#: check Refusing.share => bug ZeroDivisionError
#: check Reporting.first => proved
"""Methods that change their object without an assignment to `self` that shows it."""

import copy


class Bound:
    def __init__(self):
        self.items = [1]
        self._forget = self.items.clear

    def reset(self):
        self._forget()

    def first(self):
        return self.items[0]


class Dispatched:
    def __init__(self):
        self.count = 1

    def run(self, command: str):
        if command == "reset":
            getattr(self, "_do_" + command)()

    def _do_reset(self):
        self.count = 0

    def share(self):
        return 1 // self.count


class Helped:
    def __init__(self):
        self.rows = [[1]]

    def reset(self):
        def wipe(row):
            row.clear()

        list(wipe(row) for row in self.rows)

    def first(self):
        return self.rows[0][0]


class Listed:
    def __init__(self):
        self.entries = [1]

    def reset(self):
        waiting = []
        waiting.append(self.entries)
        waiting.pop().clear()

    def first(self):
        return self.entries[0]


class Chosen:
    def __init__(self):
        self.picks = [1]

    def reset(self):
        (self.picks or []).clear()

    def first(self):
        return self.picks[0]


class Unbound:
    def __init__(self):
        self.parts = [1]

    def reset(self):
        list.clear(self.parts)

    def first(self):
        return self.parts[0]


class Shifted:
    def __init__(self):
        self.level = 1

    def __lshift__(self, level: int):
        self.level = level

    def share(self):
        return 1 // self.level


class Latch:
    def __init__(self):
        self.turns = 1

    def __enter__(self):
        self.turns = 0

    def __exit__(self, *error):
        pass


class Guarded:
    def __init__(self):
        self._latch = Latch()

    def work(self):
        with self._latch:
            pass

    def share(self):
        return 1 // self._latch.turns


class Drained:
    def __init__(self):
        self.source = iter([1, 2])

    def skip(self):
        for _ in self.source:
            pass

    def peek(self):
        return max(copy.copy(self.source))


class Refusing:
    def __init__(self):
        self.idle = 1
        self.table = {}

    def __getitem__(self, key: int):
        self.idle = 0
        value = self.table[key]
        self.idle = 1
        return value

    def share(self):
        return 1 // self.idle


class Reporting:
    def __init__(self, name: str):
        self.name = name
        self.marks = [1]

    def report(self):
        marks = list(self.marks)
        marks.append(0)
        return marks

    def first(self):
        return self.marks[0]
