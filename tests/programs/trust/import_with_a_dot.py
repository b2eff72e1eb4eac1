#: check dotted => unsupported
"""`__import__` takes a leading dot as part of the name, where `import_module` raises TypeError."""


def dotted() -> object:
    try:
        return __import__(".")
    except ImportError:
        return None
