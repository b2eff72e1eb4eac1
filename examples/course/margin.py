# examples/course/margin.py
def margin(units: int, price: int) -> int:
    revenue = units * 5
    cost = price + 20
    if revenue >= cost:
        return (revenue - cost) // units
    return 0


#: explore margin => return=2 exception=1 cpython
#: check margin => bug ZeroDivisionError
