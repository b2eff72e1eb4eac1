"""The module `pwd`. The host's users stay hidden: each account that exists is the same one."""

from __future__ import annotations

from _native import importer, type_name, unknown
from runtime.gaps import missing_functions
from runtime.reproducer import Script, contribute
from runtime.sequences import to_index
from runtime.struct_sequences import struct_sequence
from stdlib._world import usual_import
from stdlib._world.choices import fact, stand_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

struct_passwd = struct_sequence(
    "pwd.struct_passwd", "pw_name pw_passwd pw_uid pw_gid pw_gecos pw_dir pw_shell"
)
getpwall = missing_functions("pwd", "getpwall")["getpwall"]
__everypath_complete__ = True

_ACCOUNT = ("user", "x", 1000, 1000, "", "/home/user", "/bin/sh")
_names: dict[str, bool] = {}  # whether each exists


def _account() -> Any:
    if usual_import.is_outcome_open():
        return unknown("an import reads the user's account, which is unknown")
    if usual_import.is_running():
        usual_import.pin("pwd.getpwuid", f"pwd.struct_passwd({_ACCOUNT!r})")
    if not importer():
        stand_in("the user has an account, whose name and home do not matter")
        contribute(_set_up)
    return struct_passwd(_ACCOUNT)


def _set_up(script: Script) -> None:
    script.imports("pwd")
    account = f"pwd.struct_passwd({_ACCOUNT!r})"
    script.enter(f"mock.patch('pwd.getpwuid', return_value={account})")
    if _names:
        known = [name for name in _names if _names[name]]
        script.enter(f"mock.patch('pwd.getpwnam', dict.fromkeys({known!r}, {account}).__getitem__)")


def getpwuid(uid: int, /) -> Any:
    to_index(uid)
    return _account()


def getpwnam(name: str, /) -> Any:
    if not isinstance(name, str):
        raise TypeError(f"getpwnam() argument must be str, not {type_name(name)}")
    account = _account()
    if name not in _names:
        _names[name] = fact(bool, False, "the accounts")
    if not _names[name]:
        raise KeyError("getpwnam(): name not found")
    return account
