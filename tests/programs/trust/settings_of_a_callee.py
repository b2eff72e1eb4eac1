#: check level => unknown
"""A module that `what_contracts_leave_out.py` imports only inside its functions."""

LEVEL = 0


def level() -> int:
    """
    post: _ == 0
    """
    return LEVEL
