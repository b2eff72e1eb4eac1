#: check kept_outside => proved
#: check kept_inside => proved
#: check deleted_perhaps => unsupported
#: check hashed_by_a_library => unsupported
#: check default_of_a_method => unsupported
#: check passed_around => proved
"""Unknown values in class bodies, where the rest of the class has to notice the gap."""

import pyexpat


class Outer:
    size = 1

    class Inner:
        PARSER = pyexpat.ParserCreate()
        size = 1

    def split(self, separator=pyexpat.EXPAT_VERSION):
        return 1 // len(separator)


class Branching:
    gone = 1
    if pyexpat.EXPAT_VERSION:
        del gone


class Key:
    __hash__ = None if pyexpat.EXPAT_VERSION else object.__hash__


def kept_outside():
    return 1 // Outer.size


def kept_inside():
    return 1 // Outer.Inner.size


def deleted_perhaps():
    return Branching.gone


def hashed_by_a_library():
    return {Key()}


def default_of_a_method():
    return Outer().split()


def passed_around():
    held = {"parser": (pyexpat,)}
    return [held["parser"][0]]
