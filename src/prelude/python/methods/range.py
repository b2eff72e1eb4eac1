"""The call of `range` that C++ does not take."""


def construct(*bounds: object, **keywords: object) -> range:
    raise TypeError("range() takes no keyword arguments")
