#: check lowered_by_a_decorator => unsupported
#: check lowered_by_own_decorator => unsupported
#: check lowered_by_a_base_class => unsupported
#: check lowered_under_a_handler => unsupported
#: check lowered_by_a_method => unsupported
#: check out_of_reach => proved
#: check base_of_an_unknown_class => proved
"""The project's functions may run inside a C extension while the module is imported."""

import cProfile
import pyexpat

first = second = third = fourth = fifth = 1
kept = [1]


@cProfile.Profile().runcall
def lower_first():
    global first
    first = 0


def run_now(function):
    pyexpat.EXPAT_VERSION and function()


@run_now
def lower_second():
    global second
    second = 0


class Eager(pyexpat.ExpatError):
    def __init_subclass__(cls):
        cls.prepare()


class Third(Eager):
    @staticmethod
    def prepare():
        global third
        third = 0


try:
    pyexpat.ParserCreate(0)
except TypeError:
    fourth = 0


class Fifth:
    def __call__(self):
        global fifth
        fifth = 0


cProfile.Profile().runcall(Fifth())


class Plain:
    size = 1


class Mixed(Plain, pyexpat.ExpatError):
    pass


def lowered_by_a_decorator():
    return 1 // first


def lowered_by_own_decorator():
    return 1 // second


def lowered_by_a_base_class():
    return 1 // third


def lowered_under_a_handler():
    return 1 // fourth


def lowered_by_a_method():
    return 1 // fifth


def out_of_reach():
    return kept[0]


def base_of_an_unknown_class(plain: int):
    return plain // Plain.size
