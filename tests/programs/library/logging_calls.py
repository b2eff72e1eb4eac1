#: check total => proved
#: check guarded => bug ZeroDivisionError
#: check clashing_extra --timeout 20 => bug KeyError
#: check filtered => bug IndexError
#: run captured --arg n=3 => return 'WARNING:shop.audit:captured:3 left\n'
"""The real `logging`: a call costs a proof nothing, unless the program can see the record."""

import io
import logging

log = logging.getLogger("shop")


def total(prices: list[int]) -> int:
    """
    post: _ >= 0
    """
    result = 0
    for price in prices:
        log.debug("adding %d", price)
        if price < 0:
            log.warning("skipping %d", price)
        else:
            result += price
    return result


def guarded(n: int) -> int:
    log.error("dividing by %s", n)
    return 1 // n


def clashing_extra(name: str) -> None:
    log.error("rejected", extra={"name": name})


def filtered(n: int) -> None:
    strict = logging.getLogger("shop.strict")
    strict.addFilter(lambda record: record.args[1])
    strict.error("%d", n)


def captured(n: int) -> str:
    stream = io.StringIO()
    handler = logging.StreamHandler(stream)
    handler.setFormatter(logging.Formatter("%(levelname)s:%(name)s:%(funcName)s:%(message)s"))
    audit = logging.getLogger("shop.audit")
    audit.addHandler(handler)
    audit.info("hidden")
    audit.warning("%d left", n)
    return stream.getvalue()
