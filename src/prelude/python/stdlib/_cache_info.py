"""Apart from `functools`, so that a cache alone does not load `collections`."""

from collections import namedtuple

CacheInfo = namedtuple("CacheInfo", ["hits", "misses", "maxsize", "currsize"])
