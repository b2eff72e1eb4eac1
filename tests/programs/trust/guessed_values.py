#: check true_wording => unknown
#: check true_wording_of_a_library => proved
#: check bug_after_a_message => bug UnboundLocalError
#: check bug_on_either_wording => bug ZeroDivisionError
#: check arguments_of_an_overflow => bug AssertionError
#: check value_of_a_hash => unknown
#: check bug_after_a_hash => bug IndexError
#: check depth_of_the_stack => unknown
#: check depth_after_a_bare_except => unknown
#: check wording_from_the_import => unsupported
#: check order_from_the_import => unknown
#: check beside_the_import => bug ZeroDivisionError
#: check safe_beside_the_import => proved
"""What only CPython knows: its messages, its hashes and the depth of its stack."""

from dataclasses import dataclass

try:
    [] + 1
except TypeError as failure:
    MESSAGE = str(failure)

LETTERS = list({"a", "b"})


@dataclass(frozen=True)
class Point:
    x: int


def true_wording():
    try:
        [] + 1
    except TypeError as error:
        assert "concatenate" in str(error)


def true_wording_of_a_library(point: Point):
    try:
        point.x = 1
    except AttributeError as error:
        assert "cannot assign" in str(error)


def bug_after_a_message(n: int):
    try:
        share = 1 // n
    except ZeroDivisionError as error:
        print(f"failed: {error}")
    return share


def bug_on_either_wording(n: int):
    try:
        return 1 // n
    except ZeroDivisionError as error:
        weight = 2 if str(error) else 3
    return weight // n


def arguments_of_an_overflow():
    try:
        10.0**400
    except OverflowError as error:
        assert len(error.args) == 1


def value_of_a_hash():
    assert hash("a") != 98 * 0x100000001B3


def bug_after_a_hash():
    buckets = [[], []]
    return buckets[hash("a") % 2][0]


def deepest(n):
    try:
        return deepest(n + 1)
    except RecursionError:
        return n


def deepest_despite_anything(n):
    try:
        return deepest_despite_anything(n + 1)
    except:
        return n


def depth_of_the_stack():
    assert deepest(0) < 998


def depth_after_a_bare_except():
    assert deepest_despite_anything(0) < 998


def wording_from_the_import():
    assert "concatenate" in MESSAGE


def order_from_the_import():
    return LETTERS[0]


def beside_the_import(n: int):
    return 1 // n


def safe_beside_the_import(n: int):
    return n + 1
