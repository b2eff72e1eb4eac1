#: check divide => unsupported
"""Code that is not known may do anything to the globals that it is given."""

import pyexpat

divisor = 1
exec("divisor = 0" if pyexpat.EXPAT_VERSION else "")


def divide():
    return 1 // divisor
