"""The version of OpenSSL is a fact of the outside world, so only a usual import has one."""

import ssl

from _native import recall, set_own, unknown
from runtime.reproducer import Script, contribute

_USUAL = {
    "OPENSSL_VERSION": "OpenSSL 3.0.0 7 sep 2021",
    "OPENSSL_VERSION_INFO": (3, 0, 0, 0, 0),
    "OPENSSL_VERSION_NUMBER": 0x30000000,
}


def _set_up(script: Script) -> None:
    script.before_imports("import ssl")
    script.before_imports(f"vars(ssl).update({_USUAL!r})")


if recall("import.is_usual"):
    vars(ssl).update(_USUAL)
    contribute(_set_up)
else:
    for _name in _USUAL:
        set_own(ssl, _name, unknown("an import reads the version of OpenSSL, which is unknown"))
