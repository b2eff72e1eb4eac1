#: check all_breaks_a_precondition => bug precondition
#: check sum_breaks_a_precondition => bug precondition
#: check nested_breaks_a_precondition => bug precondition
#: check all_meets_a_precondition --no-infer => proved
#: check all_breaks_an_invariant => bug invariant
#: check any_calls_a_summary --timeout 1 => unproved|unknown
#: check clause_calls_a_summary => unsupported
#: check generator_outside_its_precondition => bug precondition
#: check generator_returned => bug precondition
#: check up_to => proved
#: check stop_iteration_in_the_body => bug RuntimeError
#: check formula_raises_in_a_callee --unroll 1 => proved
"""A generator expression that becomes a formula still answers for the calls in it."""


def double(x: int) -> int:
    """
    pre: x != 7
    """
    return 2 * x


def counts_too_far(x: int) -> bool:
    # invariant: x != 7
    for _ in range(2):
        pass
    return True


def elsewhere(x: int) -> int:
    """
    post: _ == x
    """
    ...


def up_to(n: int):
    """
    pre: n > 0
    """
    yield n


def all_breaks_a_precondition(xs: list[int]):
    return all(double(x) != 1 for x in xs)


def sum_breaks_a_precondition(n: int):
    return sum(double(x) for x in range(n))


def nested_breaks_a_precondition(xs: list[int]):
    return all(all(double(x + y) != 1 for y in xs if y != x) for x in xs)


def all_meets_a_precondition(xs: list[int]):
    assert all(double(x) >= 20 for x in xs if x >= 10)


def all_breaks_an_invariant(xs: list[int]):
    return all(counts_too_far(x) for x in xs)


def any_calls_a_summary(xs: list[int]):
    assert not any(elsewhere(x) == 7 for x in xs)


def clause_calls_a_summary(x: int):
    """
    pre: x > 0 or elsewhere(x) == 0
    """
    return 1 // x


def generator_outside_its_precondition(n: int):
    return list(up_to(n))


def generator_returned(n: int):
    return up_to(n)


def stop_iteration_in_the_body(xs: list[int]):
    try:
        return all(next(iter(())) for _ in xs)
    except StopIteration:
        return False


def has_divisor(xs: list[int], n: int) -> bool:
    """
    post: xs or not _
    raises: ZeroDivisionError
    """
    return any(n % x == 0 for x in xs)


def formula_raises_in_a_callee(xs: list[int], n: int):
    """
    raises: ZeroDivisionError
    """
    # invariant: True
    for _ in range(n):
        assert not has_divisor(xs, 12) or xs
