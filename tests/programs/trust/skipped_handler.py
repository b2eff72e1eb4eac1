#: check first => proved
"""A skipped definition that only the import of skipped_handler_called.py calls."""

import pyexpat

items = [1]

if pyexpat.EXPAT_VERSION:

    def handle(value):
        items.clear()


def first():
    return items[0]
