#: check Gauge.level => proved
#: check Gauge.level.fset => bug invariant
#: check Gauge.level.fdel => proved
#: check Gauge.share.fset => bug ZeroDivisionError
#: tests Gauge.level.fdel => self.height = 0 ~> raise ValueError
"""The setter and the deleter of a property have verdicts of their own."""

from dataclasses import dataclass


@dataclass
class Gauge:
    """
    inv: self.height >= 0
    """

    height: int

    @property
    def level(self):
        return self.height

    @level.setter
    def level(self, value: int):
        self.height = value

    @level.deleter
    def level(self):
        self.height = 0

    @property
    def share(self):
        return self.height

    @share.setter
    def share(self, parts: int):
        self.height //= abs(parts)
