"""The file system: an entry for each path that the program has asked about."""

from __future__ import annotations

from _native import (
    assume,
    importer,
    is_certain,
    is_constant_text,
    is_same_text,
    over_approximate,
    recall,
    rest_on,
    select,
    shipped_kind,
    shipped_names,
    under_approximate,
    unsupported,
)
from runtime.reproducer import Script, contribute
from stdlib._world import errors, usual_import
from stdlib._world.choices import fact, option, text
from stdlib._world.content import Content, Original
from stdlib._world.errors import system_error
from stdlib._world.paths import fspath, inside, key_of, parent_of, system_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MISSING, FILE, FOLDER = 0, 1, 2
FRESH = "_everypath_fresh_"  # in each name that `tempfile` draws, which no file has yet

_WHAT = "the file system"
_STANDING_FOLDERS = (".", "/", "/tmp", "/working", "/dev")
_ALLOWED, _DENIED, _ORPHANED, _READ_ONLY = 0, 1, 2, 3


class Node:
    """A file or a folder, under whatever name."""

    def __init__(self, kind: int, original: Original | None = None) -> None:
        global _node_count
        _node_count += 1
        self.number = _node_count
        self.kind = kind
        self.original = original
        self.content = Content(original)
        self.permissions = 0o755 if kind == FOLDER else 0o644
        self.is_listed = False  # whether each name in this folder has an entry
        self.is_null = False
        self.is_made = False  # by the program
        self.times: dict[str, float] = {}  # those that the program has set or seen
        self.first_times: dict[str, float] = {}


class Entry:
    """What is at a path now, and what was there at first."""

    def __init__(self, key: str, node: Node | None, is_input: bool) -> None:
        self.key = key
        self.node = self.first_node = node
        self.is_input = is_input  # else it follows from what is known
        self.access: int | None = None if is_input else _ALLOWED
        self.children_before = children_started if is_input else 0
        self.shipped: bool | None = None  # of a real one: whether any code may read it

    @property
    def kind(self) -> int:
        return MISSING if self.node is None else self.node.kind

    @property
    def is_denied(self) -> bool:
        return self.access == _DENIED

    @property
    def is_read_only(self) -> bool:
        return self.access == _READ_ONLY


_node_count = 0
entries: list[Entry] = []
spellings: dict[str, str] = {}  # the key of each constant path that was given
functions_used: list[str] = []
folders_told: list[str] = []  # by `getcwd`
children_started = 0
working_folder = "."
umask = 0o022


def resolve(path: Any, function: str, folder: str | None = None) -> Entry:
    """The entry for an argument of a function such as "os.stat"."""
    given = fspath(path)
    spelled = system_text(given)
    if not spelled:
        raise system_error(errors.ENOENT, given)
    entry = find(key_of(spelled, working_folder if folder is None else folder))
    if entry.shipped is None and not importer():
        note_use(function)
        if entry.children_before < children_started and entry.key not in _STANDING_FOLDERS:
            over_approximate("a child process may have changed a file")
            under_approximate("a child process may have changed a file")
        if folder is None and is_constant_text(spelled) and is_constant_text(entry.key):
            spellings[spelled] = entry.key
    if entry.kind == FILE and is_certain(spelled.endswith("/")):
        raise system_error(errors.ENOTDIR, given)
    return entry


def note_use(function: str) -> None:
    contribute(_set_up)
    if function not in functions_used:
        functions_used.append(function)


def _set_up(script: Script) -> None:
    from stdlib._world.file_script import write

    write(script)


def existing(entry: Entry, path: Any) -> Node:
    if entry.node is None:
        above = _nearest_above(entry.key)
        is_in_file = above is not None and above.kind == FILE
        raise system_error(errors.ENOTDIR if is_in_file else errors.ENOENT, fspath(path))
    return entry.node


def find(key: str) -> Entry:
    entry = _known(key)
    if entry is None:
        entry = _discover(key)
        if entry.shipped is not None or not entry.is_input or not importer():
            entries.append(entry)
    return entry


def _known(key: str) -> Entry | None:
    for entry in entries:
        if entry.key == key:
            return entry
    return None


def _holds(folder: str, key: str) -> bool:
    if is_certain(folder == "."):
        return not key.startswith("/")
    return key.startswith(inside(folder, ""))


def _nearest_above(key: str) -> Entry | None:
    """Only a known listing is worth a fork; else a symbolic path lies where it surely does."""
    nearest = None
    for entry in entries:
        is_listed = entry.node is not None and entry.node.is_listed
        if is_same_text(entry.key, key) or (not is_listed and is_certain(entry.key == ".")):
            continue
        holds = _holds(entry.key, key)
        if (holds if is_listed else is_certain(holds)) and (
            nearest is None or is_certain(nearest.key == ".") or len(entry.key) > len(nearest.key)
        ):
            nearest = entry
    return nearest


def _discover(key: str) -> Entry:
    is_constant = is_constant_text(key)
    if is_constant and key == "/dev/null":
        null = Node(FILE)
        null.is_null = True
        return Entry(key, null, is_input=False)
    if is_constant and key in _STANDING_FOLDERS:
        standing = Entry(key, Node(FOLDER), is_input=False)
        standing.access = None
        return standing
    if is_constant and key.startswith("/dev/") and not key.startswith("/dev/shm"):
        unsupported(f"the device {key} is not modelled")
    above = _nearest_above(key)
    is_ruled_out = above is not None and (
        above.node is None or above.kind == FILE or above.node.is_listed
    )
    if is_ruled_out or (is_constant and FRESH in key):
        return Entry(key, None, is_input=False)
    if is_constant and (shipped := _shipped(key)) is not None:
        return shipped
    if is_constant and key.endswith("<script>"):
        unsupported("the file of the calling script is not modelled")
    if is_constant and usual_import.is_running():
        usual_import.hide(key)
        return Entry(key, None, is_input=False)
    rest_on("files have no links, each folder can be searched, and only this program changes them")
    others = [each.key for each in entries if each.is_input]
    if others and not all([is_constant_text(each) for each in (key, *others)]):
        rest_on("paths that are spelled differently lead to different files")
    kind = option(3, _WHAT)
    if any([each.first_node is not None and _surely_holds(key, each.key) for each in entries]):
        kind = FOLDER
    if kind == MISSING:
        return Entry(key, None, is_input=True)
    return Entry(key, Node(FILE, Original()) if kind == FILE else Node(FOLDER), is_input=True)


def _surely_holds(folder: str, key: str) -> bool:
    return is_certain(key.startswith(folder + "/"))


def _shipped(key: str) -> Entry | None:
    found = shipped_kind(key)
    if found is None:
        return None
    kind, is_reference = found
    if not is_reference and not _is_in_imported_code(key):
        return None
    if kind == "missing" and not is_reference and not importer() and not key.endswith("/locale"):
        return None  # the program may have made it in an earlier run
    node = Node(FILE, Original(key, is_reference)) if kind == "file" else Node(FOLDER)
    entry = Entry(key, None if kind == "missing" else node, is_input=False)
    entry.shipped = is_reference
    return entry


def _is_in_imported_code(key: str) -> bool:
    from _native import is_unknown, own_attributes

    for module in recall("sys.modules").values():
        if module is not None and not is_unknown(module):
            held = own_attributes(module)
            folders = held.get("__path__") or ()
            file = held.get("__file__")
            is_source = not is_unknown(file) and file == key  # that of `__main__` is unknown
            if is_source or any([_holds(each, key + "/") for each in folders]):
                return True
    return False


def require_access(entry: Entry, path: Any, changes: bool = False) -> None:
    """Raises where the system does not let the program open, make or change what is there."""
    if entry.access is None:
        rest_on("an operation on a file fails only for its absence, its kind or its permissions")
        access = option(3, _WHAT, _usual_access(entry))
        # What exists has a parent, so there the third option is another.
        entry.access = select((access == _ORPHANED) & (entry.node is not None), _READ_ONLY, access)
    if entry.is_denied | (changes & entry.is_read_only):
        raise system_error(errors.EACCES, fspath(path))


def _usual_access(entry: Entry) -> int:
    if entry.node is not None or not is_constant_text(entry.key):
        return _ALLOWED
    parent = parent_of(entry.key)
    return _ALLOWED if parent in _STANDING_FOLDERS or _known(parent) is not None else _ORPHANED


def require_change(entry: Entry, path: Any) -> None:
    if importer() and FRESH not in entry.key and entry.key != "/dev/null":
        unsupported("an import that changes the file system is not modelled")
    if entry.shipped is not None:
        over_approximate("a reproducer may not change a package's own files")
    require_access(entry, path, changes=True)


def place(entry: Entry, node: Node, path: Any) -> None:
    """Puts a node where there may be nothing yet."""
    require_change(entry, path)
    if entry.node is None:
        _require_parent(entry, path)
    entry.node = node


def _require_parent(entry: Entry, path: Any) -> None:
    if is_constant_text(entry.key):
        key = parent_of(entry.key)
        parent = _known(key)
        if parent is None and entry.is_input and key not in _STANDING_FOLDERS:
            # The choice that a symbolic path needs here stands for the parent's own.
            parent = Entry(key, None if entry.access == _ORPHANED else Node(FOLDER), is_input=True)
            entries.append(parent)
        has_parent = (parent or find(key)).kind == FOLDER
    else:
        above = _nearest_above(entry.key)
        has_parent = entry.access != _ORPHANED and (above is None or above.kind == FOLDER)
    if not has_parent:
        existing(entry, path)


def below(folder: Entry) -> list[Entry]:
    """The entries of all that the folder is known to hold, however deep."""
    return [
        each
        for each in entries
        if each is not folder and each.node is not None and _holds(folder.key, each.key)
    ]


def names_in(folder: Entry, node: Node) -> list[str]:
    start = len(inside(folder.key, ""))
    for each in below(folder):
        name, slash, _ = each.key[start:].partition("/")
        if slash and _known(key := inside(folder.key, name)) is None:
            entries.append(Entry(key, Node(FOLDER), is_input=True))
    if not node.is_listed:
        _discover_names(folder)
        node.is_listed = True
    return [each.key[start:] for each in below(folder) if "/" not in each.key[start:]]


def _discover_names(folder: Entry) -> None:
    if folder.shipped is not None:
        if not folder.shipped and not importer():
            unsupported("listing a package's own folder after the import is not modelled")
        for name in shipped_names(folder.key, ""):
            find(inside(folder.key, name))
        return
    while fact(bool, False, _WHAT):
        name = text(_WHAT, "\0/")
        key = inside(folder.key, name)
        assume(name not in ("", ".", "..") and _known(key) is None)
        node = Node(FOLDER) if fact(bool, False, _WHAT) else Node(FILE, Original())
        entries.append(Entry(key, node, is_input=True))
