"""Files are copied by reading and writing them, and have no extended attributes."""

import shutil

vars(shutil).update(
    _USE_CP_SENDFILE=False,
    _USE_CP_COPY_FILE_RANGE=False,
    _copyxattr=lambda *paths, **options: None,
)
