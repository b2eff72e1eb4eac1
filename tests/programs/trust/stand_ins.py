#: check iterators_of_one_type => bug AssertionError
#: check class_of_an_iterator => bug AssertionError
#: check built_in_as_a_function => bug AssertionError
#: check built_in_of_another_type => bug AssertionError
#: check iterator_as_a_generator => bug AssertionError
#: check closed_iterator => bug AttributeError
#: check aliases_of_one_type => bug AssertionError
#: check namespace_of_another_type => bug AssertionError
#: check one_namespace => bug AssertionError
#: check one_logger => bug
#: check equal_loggers => bug
#: check other_loggers => proved
#: check told_by_interface => proved
#: check built_ins_do_not_bind => proved
#: check tuples_of_one_list => unsupported
#: check text_decoded_again => unsupported
#: check wording_of_an_error => unknown
#: check wording_on_constants => unknown
#: check wording_passed_on => proved
#: check own_wording => proved
"""The model's values pass for CPython's, until a program asks what exactly they are."""

import collections.abc
import functools
import itertools
import logging
import math
import types


class Tools:
    root = math.sqrt
    divisor = math.gcd
    fold = functools.reduce


def iterators_of_one_type():
    assert type(iter([])) is type(iter(()))


def class_of_an_iterator():
    assert enumerate([]).__class__ is not enumerate


def built_in_as_a_function():
    assert isinstance(print, types.FunctionType)


def built_in_of_another_type():
    assert not isinstance(print, type(len))


def iterator_as_a_generator():
    assert isinstance(itertools.product(), types.GeneratorType)


def closed_iterator():
    itertools.product().close()


def aliases_of_one_type():
    assert type(list[int]) is type(int | str)


def namespace_of_another_type():
    assert type(vars(Tools())) is not dict


def told_by_interface():
    assert isinstance(iter([]), collections.abc.Iterator)
    assert not isinstance(itertools.product(), (list, collections.abc.Sized))
    assert isinstance(told_by_interface, types.FunctionType)


def built_ins_do_not_bind():
    tools = Tools()
    assert (tools.root(4), tools.divisor(4, 6), tools.fold(max, [2])) == (2, 2, 2)


def tuples_of_one_list():
    items = [1, 2]
    assert tuple(items) is tuple(items)


def text_decoded_again():
    text = "two words"
    assert text.encode().decode() is text


def wording_of_an_error(n: int):
    try:
        [] + n
    except TypeError as error:
        assert "unsupported operand" in str(error)


def wording_on_constants():
    try:
        [] + 1
    except TypeError as error:
        assert "unsupported operand" in error.args[0]


def wording_passed_on(n: int):
    try:
        return 1 // n
    except ZeroDivisionError as error:
        return f"failed: {error}"


def own_wording(n: int):
    try:
        raise ValueError("mine")
    except ValueError as error:
        assert str(error) == "mine"


def one_namespace():
    class Plain:
        pass

    plain = Plain()
    assert plain.__dict__ is not vars(plain)


def one_logger():
    assert logging.getLogger("a") is not logging.getLogger("a")


def equal_loggers():
    assert logging.getLogger("a") != logging.getLogger("a")


def other_loggers():
    assert logging.getLogger("a") != logging.getLogger("b")
