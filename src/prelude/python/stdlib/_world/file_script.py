"""Sets up the files of a failing run in a temporary folder, and keeps the run inside it."""

from __future__ import annotations

from runtime.reproducer import Script
from stdlib._world import files
from stdlib._world.mocks import giving, names_of

_OUTSIDE = "outside"  # the folder that stands for the root of the file system

_CONFINE = """\
def confined(function):
    def call(*arguments, **keywords):
        names = ("file", "path", "src", "dst")
        arguments += tuple(keywords.pop(name) for name in names if name in keywords)
        given = arguments[: 2 if function.__name__ in ("rename", "replace") else 1]
        paths = [os.fspath(each) if isinstance(each, os.PathLike) else each for each in given]
        paths = [os.fsdecode(each) if isinstance(each, bytes) else each for each in paths]
{body}
    call.__name__ = function.__name__  # `open` is wrapped twice
    return call"""
_DENY = """\
        if function.__name__ not in ("stat", "lstat") and any(path in {denied!r} for path in paths):
            if function.__name__ == "access":
                return False
            raise PermissionError(13, "Permission denied", paths[0])"""
_PROTECT = """\
        name = function.__name__
        how = arguments[1] if arguments[1:] else keywords.get("mode", keywords.get("flags", 0))
        if name == "open":
            changes = how & 3 if isinstance(how, int) else how.strip("rbt")
        else:
            changes = name not in ("stat", "lstat", "listdir", "scandir", "chdir", "readlink")
        if changes and any(path in {protected!r} for path in paths):
            if name == "access":
                return not how & 2
            raise PermissionError(13, "Permission denied", paths[0])"""
_MOVE = """\
        moved = {moved!r}
        paths = [f"{{folder}}/{{moved[p]}}" if p in moved else g for p, g in zip(paths, given)]
        return function(*paths, *arguments[len(paths):], **keywords)"""
_PASS = "        return function(*arguments, **keywords)"


def _local(key: str) -> str:
    return _OUTSIDE + key.rstrip("/") if key.startswith("/") else key


def write(script: Script) -> None:
    script.in_temporary_folder()
    ours = [each for each in files.entries if each.shipped is None and files.FRESH not in each.key]
    made = ["."]
    for entry in ours:
        node = entry.first_node
        if node is not None and not node.is_null:
            _make(script, _local(entry.key), node, made)
    _confine(script, ours)


def _make(script: Script, path: str, node: files.Node, made: list[str]) -> None:
    folder = path if node.kind == files.FOLDER else path.rpartition("/")[0] or "."
    if folder not in made:
        made.append(folder)
        script.imports("os")
        script.run(f"os.makedirs({folder!r}, exist_ok=True)")
    if (original := node.original) is not None:
        script.imports("pathlib")
        script.run(f"pathlib.Path({path!r}).write_bytes({original.as_bytes()!r})")
        if original.value is None and original.chosen_size:
            script.imports("os")
            script.run(f"os.truncate({path!r}, {original.chosen_size})")
    if times := node.first_times:
        script.imports("os")
        script.run(f"os.utime({path!r}, {(times.get('access', 0), times.get('change', 0))!r})")


def _leaves_the_folder(path: str, key: str) -> bool:
    if files.FRESH in key or key == "/dev/null":
        return False
    return key.startswith("/") or path.startswith("/") or ".." in path.split("/")


def _confine(script: Script, entries: list[files.Entry]) -> None:
    spellings = files.spellings.items()
    moved = {path: _local(key) for path, key in spellings if _leaves_the_folder(path, key)}
    denied_keys = [each.key for each in entries if each.is_denied]
    protected_keys = [each.key for each in entries if each.is_read_only]
    denied = [path for path, key in spellings if key in denied_keys]
    protected = [path for path, key in spellings if key in protected_keys]
    used = [name for name in files.functions_used if name != "os.getcwd"]
    if files.folders_told:
        for name in names_of("os.getcwd"):
            script.enter(f"mock.patch({name!r}, {giving(script, files.folders_told)})")
    if not moved and not denied and not protected:
        return
    steps = [_DENY.format(denied=denied)] if denied else []
    if protected:
        steps.append(_PROTECT.format(protected=protected))
    steps.append(_MOVE.format(moved=moved) if moved else _PASS)
    script.imports("contextlib", "io", "os", "unittest.mock")
    script.enter("contextlib.ExitStack() as patches")
    script.run(_CONFINE.format(body="\n".join(steps)))
    for function in used:
        for name in names_of(function) + ["builtins.open"] * (function == "io.open"):
            script.run(f"patches.enter_context(mock.patch({name!r}, confined({function})))")
