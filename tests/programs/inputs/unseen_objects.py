#: check Session.token => proved
#: check Session.rename => proved
#: check Session.both => proved
#: check Failure.__init__ => proved
#: check Session.late => bug AttributeError
#: check Closable.handle => bug AttributeError
#: check Optional.extra => bug AttributeError
#: check Base.size => bug AttributeError
#: check Bare.weight --timeout 0.3 => unknown
#: check is_stale --timeout 0.3 => bug|unknown
"""A function that only moves objects about is proved without making them."""

import time


class Named:
    def __init__(self, name):
        self._name = name

    @property
    def name(self):
        return self._name


class Session(Named):
    def __init__(self, text: str, *rest, **options):
        super().__init__(options.get("name"))
        self._token = text.encode("punycode") if rest else text

    def token(self):
        return self._token

    def rename(self, name: "Session"):
        self._name = name
        return self

    def both(self):
        return self.name, self._token

    def late(self):
        return self._never_set


class Failure(Exception):
    def __init__(self, message: str, cause: Exception):
        super().__init__(message, cause)
        self.cause = cause


class Closable:
    def __init__(self):
        self._handle = 1

    def close(self):
        del self._handle

    def handle(self):
        return self._handle


class Optional:
    def __init__(self, count: int):
        for _ in range(count):
            self._extra = 1

    def extra(self):
        return self._extra


class Base:
    def __init__(self):
        self._size = 1

    def size(self):
        return self._size


class Forgetful(Base):
    def __init__(self, is_quick: bool):
        if not is_quick:
            super().__init__()


class Bare:
    def __init__(self):
        self._weight = 1

    @classmethod
    def blank(cls):
        return cls.__new__(cls)

    def weight(self):
        return self._weight


class Ticket:
    def __init__(self):
        self.issued = time.monotonic_ns()


def is_stale(ticket: Ticket):
    now = time.monotonic_ns()
    assert now <= ticket.issued
