#: refuse - => 4
class Account:
    """
    pre: True
    """
