#: check clears_any --timeout 60 => bug ZeroDivisionError
#: check sets_one_of_two => proved
#: check adds_through_vars => proved
#: check deletes_one_of_two => bug AttributeError
#: check rounds_by_name => proved
"""Attributes whose name is an input."""

import math


class Box:
    def __init__(self):
        self.size = 1


def clears_any(name: str):
    box = Box()
    setattr(box, name, 0)
    return 1 // box.size


def sets_one_of_two(name: str):
    box = Box()
    if name in ("size", "colour"):
        setattr(box, name, 5)
        assert getattr(box, name) == 5
        assert hasattr(box, "colour") == (name == "colour")
    return 1 // box.size


def adds_through_vars(name: str):
    box = Box()
    view = vars(box)
    view[name] = 2
    box.weight = 3
    assert view["weight"] == 3
    assert len(view) == 2 + (name not in ("size", "weight"))


def deletes_one_of_two(name: str):
    box = Box()
    box.colour = 0
    if name in ("size", "colour"):
        delattr(box, name)
    return box.size


def rounds_by_name(name: str):
    return getattr(math, name)(1.5) if name in ("floor", "ceil") else 0
