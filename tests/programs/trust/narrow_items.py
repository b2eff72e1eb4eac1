#: check bytes_in_a_list --unroll 1 --no-infer => unproved
#: check bytes_in_a_tuple --unroll 1 --no-infer => unproved
#: check bytes_from_a_callee --unroll 1 --no-infer --calls contract => unproved
"""Items that came out of bytes are small, but what is stored beside them need not be."""

LATE = 10**9


def bytes_in_a_list(data: bytes, n: int):
    items = list(data)
    # invariant: True
    for i in range(n):
        if i > LATE:
            items.append(256)
    assert not items or items[-1] < 256


def bytes_in_a_tuple(data: bytes, n: int):
    items = tuple(data)
    # invariant: True
    for i in range(n):
        if i > LATE:
            items += (-1,)
    assert not items or items[-1] >= 0


def framed(data: bytes) -> list[int]:
    """
    post: len(_) > 0
    """
    return list(data) + [256]  # noqa: RUF005


def bytes_from_a_callee(data: bytes, n: int):
    # invariant: True
    for i in range(n):
        assert i < LATE or framed(data)[-1] < 256
