"""The module `builtins`. Its names are looked up only when they are asked for."""

from _native import import_module as _import_module
from _native import remember as _remember

_remember("builtins", _import_module("builtins"))
