"""Methods of UnicodeEncodeError."""

from runtime.codecs.errors import escape


def __str__(self: UnicodeEncodeError, /) -> str:
    subject, start, end = self.object, self.start, self.end
    what, where = "characters", f"{start}-{end - 1}"
    if 0 <= start < len(subject) and end == start + 1:
        what, where = f"character '{escape(ord(subject[start]))}'", str(start)
    return f"'{self.encoding}' codec can't encode {what} in position {where}: {self.reason}"
