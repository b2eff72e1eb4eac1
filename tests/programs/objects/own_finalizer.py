#: check Handle.share => bug ZeroDivisionError
#: check Handle.close => unknown
#: check drops_an_open_one => unsupported
"""The project's own `__del__` leaves bugs to be found, and nothing to be proved."""

CLOSED = []


class Handle:
    def __init__(self, size: int):
        self.size = size
        self.is_open = True

    def share(self, total: int):
        return total // self.size

    def close(self):
        self.is_open = False

    def __del__(self):
        if self.is_open:
            CLOSED.append(self.size)


def drops_an_open_one():
    Handle(1)
    assert CLOSED
