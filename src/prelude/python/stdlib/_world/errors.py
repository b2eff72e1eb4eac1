"""The errors that the system gives."""

from __future__ import annotations

from stdlib._world.choices import refusal

ENOENT, EBADF, ECHILD, EACCES, EBUSY, EEXIST, ENOTDIR = 2, 9, 10, 13, 16, 17, 20
EISDIR, EINVAL, ENOTTY, ESPIPE, ENOTEMPTY, ETIMEDOUT, ECONNREFUSED = 21, 22, 25, 29, 39, 110, 111

MESSAGES = {
    0: "Success",
    1: "Operation not permitted",
    ENOENT: "No such file or directory",
    3: "No such process",
    4: "Interrupted system call",
    5: "Input/output error",
    EBADF: "Bad file descriptor",
    ECHILD: "No child processes",
    11: "Resource temporarily unavailable",
    12: "Cannot allocate memory",
    EACCES: "Permission denied",
    EBUSY: "Device or resource busy",
    EEXIST: "File exists",
    18: "Invalid cross-device link",
    ENOTDIR: "Not a directory",
    EISDIR: "Is a directory",
    EINVAL: "Invalid argument",
    24: "Too many open files",
    ENOTTY: "Inappropriate ioctl for device",
    28: "No space left on device",
    ESPIPE: "Illegal seek",
    30: "Read-only file system",
    32: "Broken pipe",
    36: "File name too long",
    ENOTEMPTY: "Directory not empty",
    40: "Too many levels of symbolic links",
    104: "Connection reset by peer",
    ETIMEDOUT: "Connection timed out",
    ECONNREFUSED: "Connection refused",
}


def system_error(number: int, path: object = None, other_path: object = None) -> BaseException:
    names = () if path is None else (path, None, other_path)
    return refusal(OSError(number, MESSAGES[number], *names))
