"""Methods of OSError."""

from __future__ import annotations

from _native import own_attributes


def __str__(self: OSError, /) -> str:
    if self.filename is None and "errno" not in own_attributes(self):
        return BaseException.__str__(self)
    text = f"[Errno {self.errno}] {self.strerror}"
    if self.filename is None:
        return text if "strerror" in own_attributes(self) else BaseException.__str__(self)
    text += f": {self.filename!r}"
    return text if self.filename2 is None else f"{text} -> {self.filename2!r}"


def __reduce__(self: OSError, /) -> tuple[object, ...]:
    arguments = self.args
    if len(arguments) == 2 and self.filename is not None:
        others = () if self.filename2 is None else (None, self.filename2)
        arguments = (*arguments, self.filename, *others)
    state = dict(self.__dict__)
    return (type(self), arguments, state) if state else (type(self), arguments)
