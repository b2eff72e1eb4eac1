#: check deprecated => proved
#: check strict => bug DeprecationWarning
#: run recorded => return [('once', 'UserWarning'), ('old', 'DeprecationWarning')]
"""The real `warnings`."""

import warnings


def deprecated(n: int) -> int:
    if n < 0:
        warnings.warn("old", DeprecationWarning, stacklevel=2)
    return n


def strict(n: int) -> int:
    with warnings.catch_warnings():
        warnings.simplefilter("error", DeprecationWarning)
        return deprecated(n)


def recorded() -> list:
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("default")
        for _ in range(2):
            warnings.warn("once")
        deprecated(-1)
    return [(str(each.message), each.category.__name__) for each in seen]
