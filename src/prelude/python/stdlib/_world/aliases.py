"""Where a reproducer must put a mock."""

from __future__ import annotations

from _native import is_project, own_attributes, recall


def names_of(qualified: str) -> list[str]:
    """A name such as "time.time", and each global of the project that was imported from it."""
    modules = recall("sys.modules")
    home, _, attribute = qualified.rpartition(".")
    names = [qualified]
    if home not in modules:
        return names
    value = own_attributes(modules[home]).get(attribute, names)
    for module_name, module in modules.items():
        if is_project(module):
            held = own_attributes(module)
            names += [f"{module_name}.{name}" for name in held if held[name] is value]
    return names
