"""Contracts in docstrings: `pre:` is assumed, `post:` is checked, and `_` is the result."""

#: check clamp => proved
#: check median => bug postcondition
#: check withdraw => proved


def clamp(value: int, low: int, high: int) -> int:
    """
    pre: low <= high
    post: low <= _ <= high
    """
    return max(low, min(value, high))


def median(a: int, b: int, c: int) -> int:
    """
    post: _ == a + b + c - min(a, b, c) - max(a, b, c)
    """
    if a < b < c or c < b < a:
        return b
    if b < a < c or c < a < b:
        return a
    return c


def withdraw(balance: int, amount: int) -> int:
    """
    pre: balance >= 0
    post: 0 <= _ < balance
    raises: ValueError
    """
    if not 0 < amount <= balance:
        raise ValueError(f"cannot withdraw {amount}")
    return balance - amount
