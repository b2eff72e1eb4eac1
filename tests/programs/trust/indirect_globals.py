#: check by_a_table => bug ZeroDivisionError
#: check by_a_special_method => bug ZeroDivisionError
#: check by_a_decorator => bug ZeroDivisionError
#: check in_two_steps => bug ZeroDivisionError
#: check in_a_namespace => bug ZeroDivisionError
#: check in_a_context => bug ZeroDivisionError
#: check used_up => bug ValueError
#: check by_a_constructor --timeout 0.3 => unknown
#: check shared_defaults --timeout 0.3 => unknown
#: check by_the_class --timeout 0.3 => unknown
"""Globals that are read or changed by code which the function does not name."""

import contextvars
import functools
import types

width = 1
height = 1
OPTIONS = types.SimpleNamespace(depth=1)
DEFAULTS = {"size": 1}
LEVEL = contextvars.ContextVar("level", default=1)
NUMBERS = map(abs, [1])


def _flatten():
    global width
    width = 0


def _share():
    return 1 // width


COMMANDS = {"flatten": _flatten}
QUERIES = (_share,)


def run(command: str):
    if command in COMMANDS:
        COMMANDS[command]()


def by_a_table():
    return QUERIES[0]()


class Row:
    def __len__(self):
        return 1 // width


def by_a_special_method():
    return len(Row())


def scaled(function):
    @functools.wraps(function)
    def wrapper():
        return function() // width

    return wrapper


@scaled
def by_a_decorator():
    return 1


def make_square():
    global height
    height = width


def in_two_steps():
    return 1 // height


def surface():
    OPTIONS.depth = 0


def in_a_namespace():
    return 1 // OPTIONS.depth


def lower():
    LEVEL.set(0)


def in_a_context():
    return 1 // LEVEL.get()


def used_up():
    return max(NUMBERS)


class Box:
    def __init__(self):
        self.side = width


def by_a_constructor(box: Box):
    return 1 // box.side


class Client:
    retries = 1

    def __init__(self):
        self.options = DEFAULTS

    def shrink(self):
        self.options["size"] = 0

    def give_up(self):
        type(self).retries = 0


def shared_defaults():
    return 1 // DEFAULTS["size"]


def by_the_class():
    return 1 // Client.retries
