#: check gets_a_generator --unroll 1 --no-infer --calls contract => unproved
#: check reads_an_attribute --unroll 1 --no-infer --calls contract => unproved
#: check reads_the_cause --unroll 1 --no-infer --calls contract => unproved
#: check catches_a_global --unroll 1 --no-infer --calls contract => unproved
#: check passes_an_underscore --unroll 1 --no-infer --calls contract => unproved
#: check compares_with_the_old --unroll 1 --no-infer --calls contract => unproved
#: check changes_another_module --unroll 1 --no-infer --calls contract => unproved
#: check changes_a_row_of_a_global --unroll 1 --no-infer --calls contract --timeout 3 => unproved
#: check ignores_one_line_of_two --unroll 1 --no-infer --calls contract => unproved
#: check passes_what_a_loop_shared --unroll 1 --no-infer --calls contract --timeout 3 => unproved
"""Each caller fails only after a long loop, so only a proof can tell that it may."""

LATE = 10**9
ERROR = ValueError()
GRID = []


def count_up(n: int) -> int:
    i = 0
    # invariant: True
    while i < n:
        i += 1
    return i


def pair(n: int):
    """
    post: True
    """
    return (k for k in (n, n))


def gets_a_generator(n: int):
    if count_up(n) > LATE:
        len(pair(n))


def with_a_code(n: int):
    """
    post: True
    raises: ValueError
    """
    error = ValueError()
    error.number = n
    raise error


def reads_an_attribute(n: int):
    try:
        with_a_code(n)
    except ValueError as error:
        assert count_up(n) < LATE or not hasattr(error, "number")


def with_a_cause(n: int):
    """
    post: True
    raises: ValueError
    """
    raise ValueError from KeyError(n)


def reads_the_cause(n: int):
    try:
        with_a_cause(n)
    except ValueError as error:
        assert count_up(n) < LATE or error.__cause__ is None


def raise_a_global(n: int):
    """
    post: True
    raises: ValueError
    """
    raise ERROR


def catches_a_global(n: int):
    try:
        raise_a_global(n)
    except ValueError as error:
        assert count_up(n) < LATE or error is not ERROR


def ignoring(_: int) -> int:
    """
    pre: _ > 0
    post: True
    """
    return 1


def passes_an_underscore(n: int):
    assert count_up(n) < LATE or ignoring(1) == 0


def untouched(items: list[int]) -> int:
    """
    post: items is not __old__.items
    """
    return 1


def compares_with_the_old(n: int):
    assert count_up(n) < LATE or untouched([]) == 0


def setting() -> int:
    """
    post: _ == 0
    """
    import settings_of_a_callee

    return settings_of_a_callee.LEVEL


def changes_another_module(n: int):
    import settings_of_a_callee

    setting()
    if count_up(n) > LATE:
        settings_of_a_callee.LEVEL = 1
        assert setting() == 0


def corner() -> int:
    """
    post: _ == 1
    """
    return GRID[0][0] if GRID else 1


def changes_a_row_of_a_global(grid: list[list[int]], n: int):
    global GRID
    if grid:
        GRID = grid
        row = grid[0]
        row.clear()
        row.append(1)
        corner()
        row[0] = 2
        assert count_up(n) < LATE or corner() == 1


def checked(n: int) -> int:
    """
    post: True
    raises: ValueError
    """
    if n < LATE:
        raise ValueError  # everypath: ignore
    raise ValueError


def ignores_one_line_of_two(n: int):
    """
    post: True
    """
    checked(count_up(n))


def growth_of_the_first_row(row: list[int]) -> int:
    """
    post: _ == 0
    """
    if not GRID:
        return 0
    before = len(GRID[0])
    row.append(1)
    return len(GRID[0]) - before


def passes_what_a_loop_shared(n: int):
    row = []
    # invariant: True
    for i in range(n):
        if i == LATE:
            GRID.append(row)
    assert growth_of_the_first_row(row) == 0
