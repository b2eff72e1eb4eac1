# examples/course/drain.py
def drain(level: int) -> int:
    assert level >= 0
    # invariant: level >= -1
    while level > 0:
        level = level - 1
    return level


#: check drain --leading-asserts assume => proved
#: selfcheck drain --unroll 2 => exhaustive=no precise=yes
#: selfcheck drain --loops invariant => exhaustive=yes precise=no
