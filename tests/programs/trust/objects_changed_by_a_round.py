#: check two_new_attributes --unroll 1 => unknown
#: check one_new_attribute --unroll 1 => proved
#: check attribute_that_never_came --unroll 1 => bug AssertionError
#: check first_raised_in_a_round --unroll 1 => unknown
"""A round can change more of an object than the values of its attributes."""

LATE = 10**9


class Bag:
    pass


def two_new_attributes(n: int):
    bag = Bag()
    # invariant: True
    for i in range(n):
        if i == LATE + 1:
            bag.x = bag.y = 1
        if i == LATE:
            bag.y = bag.x = 1
    assert list(vars(bag)) != ["y", "x"]


def one_new_attribute(n: int):
    bag = Bag()
    bag.y = 1
    # invariant: True
    for i in range(n):
        if i == LATE:
            bag.x = 1
    assert list(vars(bag))[0] == "y"


def attribute_that_never_came(n: int):
    """
    pre: n > 100
    """
    bag = Bag()
    # invariant: True
    for i in range(n):
        if i == LATE:
            bag.x = 1
    bag.y = bag.x = 1
    assert list(vars(bag)) == ["x", "y"]


def first_raised_in_a_round(n: int):
    error = ValueError()
    # invariant: True
    for i in range(n):
        if i == LATE:
            try:
                (k for k in ()).throw(error)
            except ValueError:
                pass
    raise error
