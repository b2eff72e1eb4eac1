#: check inside_all => bug IndexError
#: check behind_a_contract --unroll 1 --no-infer --calls contract => unproved
#: check dispatch => proved
"""A bare `raise` sees the exception that any of its callers is handling."""

LATE = 10**9


def dispatch(n: int) -> int:
    """
    post: _ == 0
    """
    try:
        raise
    except RuntimeError:
        return 0


def inside_all(items: list[int]):
    try:
        return [][0]
    except IndexError:
        return all(dispatch(item) == 0 for item in items)


def behind_a_contract(n: int):
    # invariant: True
    for i in range(n):
        if i == LATE:
            try:
                return [][0]
            except IndexError:
                dispatch(n)
