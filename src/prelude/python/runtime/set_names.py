"""The calls of `__set_name__` that end the making of a class."""

from __future__ import annotations

from _native import name_takers


def announce_names(cls: type) -> None:
    for name, set_name in name_takers(cls):
        try:
            set_name(cls, name)
        except Exception as error:
            from runtime.versions import SET_NAME_ERRORS_PASS_THROUGH

            place = f"{type(vars(cls).get(name)).__name__!r} instance {name!r} in {cls.__name__!r}"
            if SET_NAME_ERRORS_PASS_THROUGH:
                error.add_note(f"Error calling __set_name__ on {place}")
                raise
            failure = RuntimeError(f"Error calling __set_name__ on {place}")
            failure.__context__ = error
            raise failure from error
