#: check copied => proved
#: check returned => proved
#: check field_by_name => proved
#: check marking => proved
#: check item_set => bug ZeroDivisionError
#: check updated => bug ZeroDivisionError
#: check aliased => bug ZeroDivisionError
#: check chosen => bug ZeroDivisionError
#: check lent => bug ZeroDivisionError
#: check computed => bug ZeroDivisionError
#: check rebound => bug ZeroDivisionError
#: check twin => unknown
"""Methods that can give a dataclass a further attribute, and methods that only look so."""

from dataclasses import dataclass


@dataclass
class Copied:
    n: int
    scale = 1

    def as_dict(self):
        return dict(self.__dict__), vars(self).copy(), vars(self)["n"]


def copied(value: Copied):
    return 1 // value.scale


@dataclass
class Returned:
    n: int
    scale = 1

    def exposed(self):
        return vars(self)


def returned(value: Returned):
    return 1 // value.scale


@dataclass
class FieldByName:
    n: int
    scale = 1

    def update(self, n: int):
        setattr(self, "n", n)


def field_by_name(value: FieldByName):
    return 1 // value.scale


@dataclass
class Marking:
    n: int
    scale = 1

    def mark(self, other: "Updated"):
        other.seen = True


def marking(value: Marking):
    return 1 // value.scale


@dataclass
class ItemSet:
    n: int
    scale = 1

    def reset(self):
        self.__dict__["scale"] = 0


def item_set(value: ItemSet):
    return 1 // value.scale


@dataclass
class Updated:
    n: int
    scale = 1

    def reset(self):
        vars(self).update(scale=0)


def updated(value: Updated):
    return 1 // value.scale


@dataclass
class Aliased:
    n: int
    scale = 1

    def reset(self):
        names = vars(self)
        names["scale"] = 0


def aliased(value: Aliased):
    return 1 // value.scale


@dataclass
class Chosen:
    n: int
    scale = 1

    def reset(self):
        (vars(self) if self.n else {})["scale"] = 0


def chosen(value: Chosen):
    return 1 // value.scale


@dataclass
class Lent:
    n: int
    scale = 1

    def names(self):
        return self.__dict__

    def reset(self):
        self.names()["scale"] = 0


def lent(value: Lent):
    return 1 // value.scale


@dataclass
class Computed:
    n: int
    scale = 1

    def reset(self, name: str):
        setattr(self, name, 0)


def computed(value: Computed):
    return 1 // value.scale


@dataclass
class Rebound:
    n: int
    scale = 1

    def reset(self, other: Copied):
        other = self
        other.scale = 0


def rebound(value: Rebound):
    return 1 // value.scale


@dataclass
class Twin:
    n: int
    scale = 1

    def reset(self, other: "Twin"):
        other.scale = 0


def twin(value: Twin):
    return 1 // value.scale
