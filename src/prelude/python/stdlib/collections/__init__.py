"""The module `collections`."""

from runtime.containers.counter import Counter
from runtime.containers.deque import deque
from runtime.containers.dicts import OrderedDict, defaultdict
from runtime.containers.named_tuple import namedtuple

__all__ = ["Counter", "OrderedDict", "defaultdict", "deque", "namedtuple"]
