# examples/course/pairs.py
def pairs(socks: int) -> int:
    """pre: socks >= 0"""
    left = socks
    while left >= 2:
        left = left - 2
    assert 0 <= left <= 1
    return left


#: check pairs => proved
#: explore pairs --loops invariant => return=1 halt=1
#: transform pairs --cut-loops => False proved
