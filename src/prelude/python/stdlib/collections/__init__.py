"""The module `collections`. Each name is in a file of its own."""

from .ChainMap import ChainMap
from .Counter import Counter
from .defaultdict import defaultdict
from .deque import deque
from .namedtuple import namedtuple
from .OrderedDict import OrderedDict

__all__ = ["ChainMap", "Counter", "OrderedDict", "defaultdict", "deque", "namedtuple"]
