"""The call of `slice` that C++ does not take."""


def construct(*bounds: object, **keywords: object) -> slice:
    raise TypeError("slice() takes no keyword arguments")
