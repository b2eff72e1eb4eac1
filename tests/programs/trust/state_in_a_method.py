#: check next_share => unknown
"""An object whose only state lies behind a bound method."""


class Ticker:
    def __init__(self):
        self.next = iter((1, 0)).__next__


def next_share(ticker: Ticker):
    return 1 // ticker.next()
