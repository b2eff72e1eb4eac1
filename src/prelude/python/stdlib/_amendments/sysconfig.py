"""The name of the module with the build's settings holds the platform, so it is looked up."""

import os
import sys
import sysconfig

from _native import set_own, shipped_names


def _data_name() -> str:
    names = shipped_names(os.path.dirname(os.__file__), ".py")
    found = [name for name in names if name.startswith("_sysconfigdata__")]
    return found[0].removesuffix(".py") if found else "_sysconfigdata"


vars(sysconfig).update(_get_sysconfigdata_name=_data_name)
if _data_name().startswith("_sysconfigdata__"):
    _triplet = _data_name().removeprefix("_sysconfigdata__").removeprefix("linux_")
    set_own(sys.implementation, "_multiarch", _triplet)
