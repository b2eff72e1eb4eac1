# examples/course/seats.py
def free_seats(booked: int) -> int:
    """
    post: 0 <= _ <= 40
    """
    return min(max(40 - booked, 0), 40)


def share(bonus: int, booked: int) -> int:
    free = free_seats(booked)
    return bonus // (41 - free)


#: check share => proved
#: explore share --calls contract => return=1
