#: check reported => proved
#: check goes_on_without_a_result => bug UnboundLocalError
#: run quoted => return 'raise ValueError(name)'
"""`traceback` reads the source, and indents a message that may be symbolic."""

import traceback


def reported(name: str) -> str:
    try:
        raise ValueError(name)
    except ValueError:
        return traceback.format_exc()


def goes_on_without_a_result(parts: int) -> int:
    try:
        share = 10 // parts
    except ZeroDivisionError:
        traceback.print_exc()
    return share


def quoted() -> str:
    return reported("a").splitlines()[2].strip()
