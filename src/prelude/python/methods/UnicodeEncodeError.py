"""Methods of UnicodeEncodeError."""

from runtime.encodings import escape


def __str__(self: UnicodeEncodeError, /) -> str:
    encoding, subject, start, end, reason = self.args
    what, where = "characters", f"{start}-{end - 1}"
    if 0 <= start < len(subject) and end == start + 1:
        what, where = f"character '{escape(ord(subject[start]))}'", str(start)
    return f"'{encoding}' codec can't encode {what} in position {where}: {reason}"
