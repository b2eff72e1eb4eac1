#: check late => bug NameError
"""To a comprehension, a local of its function is a free variable."""


def late(n: int) -> list[int]:
    if n != 7:
        scale = 2
    return [scale * k for k in (1, 2)]
