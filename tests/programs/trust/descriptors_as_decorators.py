#: check Shelf.size => unsupported
#: check Shelf.weight => unknown
"""A descriptor is not what is called, and its `__get__` may fail where its function cannot."""


class lazy:
    def __init__(self, compute):
        self.compute = compute

    def __get__(self, instance, owner=None):
        return self if instance is None else self.compute(instance)


class faulty:
    def __init__(self, func):
        self.func = func

    def __get__(self, instance, owner=None):
        return self if instance is None else self.function(instance)


class Shelf:
    @lazy
    def size(self) -> int:
        return 1

    @faulty
    def weight(self) -> int:
        return 1
