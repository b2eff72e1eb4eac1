"""Methods of UnicodeDecodeError."""


def __str__(self: UnicodeDecodeError, /) -> str:
    subject, start, end = self.object, self.start, self.end
    what, where = "bytes", f"{start}-{end - 1}"
    if 0 <= start < len(subject) and end == start + 1:
        what, where = f"byte {subject[start]:#04x}", str(start)
    return f"'{self.encoding}' codec can't decode {what} in position {where}: {self.reason}"
