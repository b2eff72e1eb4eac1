"""Methods of UnicodeTranslateError."""

from runtime.codecs.errors import escape


def __str__(self: UnicodeTranslateError, /) -> str:
    subject, start, end = self.object, self.start, self.end
    what, where = "characters", f"{start}-{end - 1}"
    if 0 <= start < len(subject) and end == start + 1:
        what, where = f"character '{escape(ord(subject[start]))}'", str(start)
    return f"can't translate {what} in position {where}: {self.reason}"
