"""The module `collections`. Each name is in a file of its own, which is loaded when needed."""

__all__ = ["ChainMap", "Counter", "OrderedDict", "defaultdict", "deque", "namedtuple"]
