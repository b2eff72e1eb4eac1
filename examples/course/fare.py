# examples/course/fare.py
def fare(age: int, is_late: bool) -> int:
    price = 10
    if age < 18:
        price = price - 4
    if is_late:
        price = price + 3
    return price


#: explore fare => return=4 cpython
#: explore fare --search bfs => return=4 cpython
#: explore fare --merge => return=1 cpython
