#: check median => bug postcondition
"""Any order of the items fails, and sorting makes one formula of all orders."""


def median(items: list[int]) -> int:
    """
    pre: len(items) == 9
    post: _ != 17 or sum(items) != 1000
    """
    return sorted(items)[4]
