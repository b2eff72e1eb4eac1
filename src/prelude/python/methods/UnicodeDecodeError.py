"""Methods of UnicodeDecodeError."""


def __str__(self: UnicodeDecodeError, /) -> str:
    encoding, subject, start, end, reason = self.args
    what, where = "bytes", f"{start}-{end - 1}"
    if 0 <= start < len(subject) and end == start + 1:
        what, where = f"byte {subject[start]:#04x}", str(start)
    return f"'{encoding}' codec can't decode {what} in position {where}: {reason}"
