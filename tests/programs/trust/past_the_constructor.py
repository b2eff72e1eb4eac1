#: check Ratio.value --timeout 0.3 => unknown
#: check Scaled.share --timeout 0.3 => unknown
#: check Popped.share --timeout 0.3 => unknown
#: check Queue.first --timeout 0.3 => unknown
#: check Guarded.is_locked --timeout 0.3 => unknown
#: check Revived.size --timeout 0.3 => unknown
#: check Picked.width --timeout 0.3 => unknown
#: check Copying.first => proved
#: check Logged.share => proved
#: check Restored.size => proved
"""Ways to an object that its constructor, as it is declared, would not make."""

import functools
from collections import namedtuple


class Ratio(namedtuple("Ratio", "above below")):
    def __new__(cls, above: int, below: int):
        if below == 0:
            raise ValueError("no ratio")
        return super().__new__(cls, above, below)

    def value(self):
        return self.above // self.below


def with_below(ratio: Ratio, below: int):
    return ratio._replace(below=below)


def _with_scale(initialise):
    @functools.wraps(initialise)
    def wrapper(self, *arguments, scale=1, **keywords):
        initialise(self, *arguments, **keywords)
        self.scale = scale

    return wrapper


def _with_popped_scale(initialise):
    @functools.wraps(initialise)
    def wrapper(self, **keywords):
        self.scale = keywords.pop("scale", 1)
        initialise(self, **keywords)

    return wrapper


def _logged(initialise):
    @functools.wraps(initialise)
    def wrapper(self, *arguments, **keywords):
        initialise(self, *arguments, **keywords)

    return wrapper


class Scaled:
    @_with_scale
    def __init__(self):
        pass

    def share(self):
        return 1 // self.scale


class Popped:
    @_with_popped_scale
    def __init__(self):
        pass

    def share(self):
        return 1 // self.scale


class Logged:
    @_logged
    def __init__(self):
        self.parts = 2

    def share(self):
        return 1 // self.parts


class Queue:
    def __init__(self, jobs: list[int]):
        if not jobs:
            raise ValueError("no jobs")
        self.jobs = jobs

    def first(self):
        return self.jobs[0]


class Copying:
    def __init__(self, tasks: list[int]):
        if not tasks:
            raise ValueError("no tasks")
        self.tasks = list(tasks)

    def first(self):
        return self.tasks[0]


def make_and_reuse():
    batch = [1]
    made = Queue(batch), Copying(batch)
    batch.clear()
    return made


class Guarded:
    def __init__(self):
        self.lock = [False]

    def __getstate__(self):
        state = self.__dict__.copy()
        del state["lock"]
        return state

    def is_locked(self):
        return self.lock[0]


class Revived:
    def __init__(self):
        self.label = "a"
        self.cache = {}

    def __getstate__(self):
        return self.label

    def __setstate__(self, label):
        self.label = label

    def size(self):
        return len(self.cache)


class Restored:
    def __init__(self):
        self.name = "a"
        self.memo = {}

    def __getstate__(self):
        return self.name

    def __setstate__(self, name):
        self.name = name
        self.memo = {}

    def size(self):
        return len(self.memo)


class Picked:
    def __init__(self):
        self._columns = [1]

    def public_copy(self):
        twin = Picked.__new__(Picked)
        twin.__dict__.update({k: v for k, v in self.__dict__.items() if k[0] != "_"})
        return twin

    def width(self):
        return len(self._columns)
