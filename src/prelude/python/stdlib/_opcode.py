"""The module `_opcode`, which `inspect` imports by way of `dis`. Bytecode is not modelled."""

from runtime.gaps import missing_functions
from runtime.model_globals import add_globals

add_globals(__name__, missing_functions(__name__, "stack_effect"))
