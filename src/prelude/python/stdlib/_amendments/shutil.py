"""Files are copied by reading and writing them. Whether a command is installed is an input."""

from __future__ import annotations

import os
import shutil

from stdlib._world import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def which(cmd: Any, mode: int = os.F_OK | os.X_OK, path: Any = None) -> Any:
    return host.command(os.fspath(cmd))


vars(shutil).update(
    _USE_CP_SENDFILE=False,
    _USE_CP_COPY_FILE_RANGE=False,
    _copyxattr=lambda *paths, **options: None,
    which=which,
)
