"""The intrinsics: functions in C++ that the prelude builds on."""

from typing import Any, AnyStr, NoReturn

# The path

def unsupported(what: str, /) -> NoReturn:
    """Ends the path. The text reads like "open() is not modelled"."""

def assume(condition: bool, /) -> None:
    """Goes on only where the condition holds."""

def choose(annotation: Any, usual: Any, /) -> Any:
    """A value left to chance. A concrete run takes `usual`."""

def concrete(number: int, /) -> int:
    """The same number as a constant: the path forks over its values."""

def select(condition: bool, if_true: Any, if_false: Any, /) -> Any:
    """One of two values, without a fork where they can be merged."""

def under_approximate(why: str, /) -> None:
    """Some real behaviour is left out, so this path proves nothing."""

def over_approximate(why: str, /) -> None:
    """Some behaviour is not real, so a failure on this path is no bug."""

def remember(name: str, value: object, /) -> None:
    """Keeps some state of a module of the prelude, for this path."""

def recall(name: str, /) -> Any:
    """What this path last remembered under the name, or None."""

def exhausted() -> Any:
    """What to return in place of an item at the end of an iteration."""

def violate(kind: str, clause: str, /) -> NoReturn:
    """Ends the path at a broken "precondition", "postcondition" or "invariant"."""

def is_running(function: Any, first: object, /) -> bool:
    """Whether the path is inside a call of `function` whose first argument is `first`."""

def python_version() -> tuple[int, int, int]:
    """The CPython whose rules hold. `runtime.versions` names what depends on it."""

# The history of an input

def checkpoint() -> object:
    """The heap as it is now."""

def has_changed_since(checkpoint: object, only: object = ..., /) -> bool:
    """Whether an object that existed then, or just that one, has been written to."""

def is_plain_record(value: object, declared: object, /) -> bool:
    """Whether an input of the `declared` type could be like this without any history."""

def count_choices() -> int:
    """Those that the path has recorded. The constructor of an input records none."""

def was_raised_on_purpose(error: BaseException, /) -> bool:
    """Whether a `raise` statement of the project raised it."""

# Summaries, which stand for operations in proofs

def is_summarised(count: int, /) -> bool:
    """Whether a summary is to stand for going through so many items."""

def is_rough(text: str | bytes, /) -> bool:
    """Whether the text is symbolic, and the proof wants no more than an outline of a result."""

def arbitrary_items(items: list[Any], /) -> list[Any] | None:
    """As many items, each of which may be any of these. None if no shape covers them."""

def arbitrary_texts(like: AnyStr, shortest: int, /) -> list[AnyStr]:
    """Any number of texts of that type, none of which is shorter than `shortest`."""

# Numbers

def is_constant_number(number: float, /) -> bool:
    """Whether a bool, int or float is no symbolic term."""

def pin_if_small(number: int, limit: int, /) -> int:
    """The same number: a constant if it has few values, or where it is within the limit of zero."""

def open_int(operation: str, /) -> int:
    """Stands for a result that is not worked out. It over-approximates."""

def open_float(operation: str, /) -> float:
    """The same for a float."""

def define(fact: bool, /) -> None:
    """Tells the path something that is true of an open result."""

def sign_bit(number: float, /) -> bool:
    """True of negative numbers and of -0.0."""

def integer_root(number: int, /) -> int:
    """The square root of a natural number, rounded down."""

def elementary(name: str, number: float, /) -> float:
    """A function of `math` that the C library computes, with its exceptions."""

def noise(count: int, /) -> int:
    """A number in `range(count)` that varies with the choices made so far, for the next to take."""

def constant_atan2(rise: float, run: float, /) -> float: ...
def constant_fmod(dividend: float, divisor: float, /) -> float: ...
def constant_frexp(number: float, /) -> tuple[float, int]: ...
def constant_gcd(left: int, right: int, /) -> int: ...
def constant_hypot(x: float, y: float, /) -> float: ...
def special_complex_value(function: str, real: float, imag: float, /) -> tuple[float, float]:
    """What C99 prescribes for a function of `cmath` where a part is not finite."""

def constant_nextafter(start: float, goal: float, /) -> float: ...
def constant_remainder(dividend: float, divisor: float, /) -> float: ...

# Sequences and iterators

def is_sequence(value: object, /) -> bool:
    """Whether it is a str, bytes, tuple, list or range, and no instance of a subclass."""

def enumerate_sequence(sequence: Any, start: int, /) -> Any:
    """`enumerate` of something that `is_sequence`."""

def zip_sequences(*sequences: Any) -> Any:
    """`zip` of things that are each `is_sequence`."""

def cursor_parts(cursor: Any, /) -> Any:
    """Its position, or None once it has ended, and what it runs over. None if that is a table."""

def owners_of_store(sequence: Any, /) -> tuple[Any, ...]:
    """The buffers that keep their bytes in that list. It searches the heap."""

def cursor_remainder(cursor: Any, /) -> int | None:
    """How many items are left, or None if it runs over a table."""

def copy_cursor(cursor: Any, /) -> Any: ...
def move_cursor(cursor: Any, position: int, /) -> None: ...
def extend_list(items: list[Any], more: Any, /) -> None: ...
def as_count(number: int, /) -> int:
    """The same number. A constant that a C `ssize_t` cannot hold raises `OverflowError`."""

def type_name(value: object, /) -> str:
    """`type(value).__name__`, which it also knows for each kind of iterator."""

def same_or_equal(left: object, right: object, /) -> Any:
    """`left is right or left == right`, as containers compare their items."""

def sorted_natively(items: list[Any], keys: list[Any], /) -> list[Any] | None:
    """The items in the stable order of their keys, or None if they must be compared one by one."""

# Text

def concatenate(*parts: str) -> str:
    """The parts of an f-string, joined."""

def format_field(value: Any, conversion: int, specification: str, /) -> str:
    """A field of an f-string. `conversion` is 0, or the code point of `s`, `r` or `a`."""

def format_plainly(value: Any, specification: str, /) -> str | None:
    """`format(value, specification)` in the commonest cases; else None."""

def fill_plainly(template: str, positional: tuple[Any, ...], named: Any, /) -> str | None:
    """The same for `template.format`."""

def as_str(text: str | bytes, /) -> str:
    """A plain str with the same code points, or with one for each byte."""

def as_bytes(text: str, /) -> bytes:
    """One byte for each code point, all of which are below 256."""

def find_any(text: AnyStr, letters: AnyStr, start: int, /) -> int:
    """The first place of one of the letters from `start <= len(text)` on, else `len(text)`."""

def next_word(text: AnyStr, start: int, /) -> tuple[int, int]:
    """The bounds of the next run without white space. Both are `len(text)` if there is none."""

def recase(letter: str, method: str, /) -> str:
    """What `lower`, `upper`, `title` or `casefold` makes of a letter that stands alone."""

def is_case_ignorable(letter: str, /) -> bool:
    """Whether the rule for a final sigma looks past the letter."""

def int_digits(number: int, radix: int, /) -> str:
    """In lower case, after a minus sign if it has one."""

def float_digits(number: float, pattern: str, precision: int, /) -> str:
    """As C prints it by a pattern such as `%.*f`. That of a symbolic float is open."""

def read_int(text: str | bytes, base: int, /) -> int | None:
    """`int(text, base)` for a valid base, or None where the text is malformed."""

def trim_numeral(text: str | bytes, /) -> str | bytes:
    """Without the white space that `int` and `float` allow around a number."""

def nearest_float(numeral: str, /) -> float:
    """The value of a well-formed numeral without a sign. That of symbolic text is open."""

def is_short(length: int, /) -> bool:
    """Whether a length is constant, or so tightly bounded that a loop over it soon ends."""

def is_constant_float(number: float, /) -> bool:
    """Whether it is no symbolic term."""

def open_text(like: AnyStr, what: str, /) -> AnyStr:
    """Stands for a text of the same type that is not worked out. It over-approximates."""

def open_pieces(like: AnyStr, shortest: int, /) -> tuple[AnyStr, ...]:
    """The same for one or more texts, none of which is shorter than `shortest`."""

def holds_only_text(items: list[Any], like: str | bytes, /) -> bool:
    """Whether all items are sure to be of the type of `like`."""

def prints_plainly(value: Any, /) -> bool:
    """Whether its text is sure to be had without running any of the program's code."""

def resists_listing(container: Any, size: int, /) -> bool:
    """Whether it prints plainly, but listing its items would never end or cost a proof."""

def enter_repr(value: Any, /) -> bool:
    """Notes that its repr is being made. False if it already was: it holds itself."""

def leave_repr() -> None:
    """Undoes the last `enter_repr` that gave True."""

def output_is_kept() -> bool:
    """Whether anyone reads what this path prints."""

def write_output(text: str, /) -> None:
    """To standard output."""

# Bytes-like objects

def bytes_in(value: object, /) -> bytes | None:
    """Its content, or None if it is not bytes-like. A released or broken-up view raises."""

def bytes_of_ints(items: Any, /) -> bytes:
    """The bytes of a built-in sequence whose items are all valid bytes."""

# The stack, and the death of objects

def predicate_formula(callee: object, /, *arguments: object) -> bool | None: ...
def recursion_limit() -> int: ...
def set_recursion_limit(limit: int, /) -> None: ...
def lifetimes(objects: Any, /) -> tuple[str, ...]:
    """For each "alive", "dead", "garbage" if it waits for the collector, or "unknown"."""

def watch(references: tuple[Any, ...], /) -> None:
    """Sets the weak references whose callbacks are due when their referents die."""

def watched() -> tuple[Any, ...]: ...

# Encodings and binary data

def is_constant_text(text: str | bytes, /) -> bool:
    """Whether its length and its letters are all constants."""

def constant_to_utf8(text: str, /) -> bytes | None:
    """None unless the text is constant and free of surrogates."""

def constant_from_utf8(data: bytes, /) -> tuple[str, int]:
    """What constant data decodes to up to its first fault, and where that is; else `("", 0)`."""

def append_digit(number: int, radix: int, digit: int, /) -> int:
    """`number * radix + digit`, in a simpler form where these are the digits of one int."""

def printed_number(text: str, /) -> int | float | None:
    """The symbolic number whose `repr` made this very text, if that is known."""

def bits_of_constant_float(number: float, /) -> int:
    """As a signed int of 64 bits."""

def constant_float_of_bits(bits: int, /) -> float: ...
def constant_digest(algorithm: str, data: bytes, /) -> bytes: ...
def constant_shake(rate: int, data: bytes, size: int, /) -> bytes: ...
def constant_pbkdf2_block(algorithm: str, password: bytes, salt: bytes, rounds: int, /) -> bytes:
    """The salt ends in the number of the block."""

def constant_adler32(data: bytes, start: int, /) -> int: ...
def constant_crc32(data: bytes, start: int, /) -> int: ...
def constant_deflate(
    settings: tuple[int, ...], dictionary: bytes, calls: tuple[tuple[bytes, int], ...], /
) -> tuple[int, bytes]:
    """zlib's status and output in the last of the calls. Each has data and a flush mode."""

def constant_inflate(window: int, dictionary: bytes, data: bytes, /) -> tuple[int, bytes, int, str]:
    """zlib's status, its output, the number of bytes that it left unread, and its message."""

# Parsers that run backwards

def open_json() -> tuple[Any]:
    """Its item is any value that `json.loads` can give. It over-approximates."""

def suggest_text(text: str | bytes, content: str | tuple[Any], /) -> None:
    """In a witness, the input behind `text` is to be that str, or that `open_json` dumped."""

def has_one_source(text: str | bytes, /) -> bool:
    """Whether it is one symbolic text, or a part or an image of one."""

def is_same_text(left: object, right: object, /) -> bool:
    """Whether both are the very same object. It never forks."""

# The Unicode Character Database. A version reads like "14.0.0".

def character_properties(version: str, code: int, /) -> tuple[Any, ...]:
    """Category, direction, width, combining, mirrored, decimal, digit, numeric, is named."""

def character_name(code: int, /) -> str:
    """In the newest version."""

def character_named(name: str, /) -> int | None:
    """The reverse, for a constant name in upper case that is no alias."""

def text_with_alias(name: str, /) -> tuple[str, int] | None:
    """What an alias or the name of a sequence stands for, and since which major version."""

def constant_normal_form(version: str, form: str, text: str, /) -> str: ...

# The calendar. None of these checks a range. 1 January of the year 1 has the ordinal 1.

def days_in_month(year: int, month: int, /) -> int: ...
def ordinal_of_date(year: int, month: int, day: int, /) -> int: ...
def date_of_ordinal(ordinal: int, near: int | None = None, /) -> tuple[int, int, int]:
    """A year that is likely to be near makes the formulas simpler. It forks on whether it is."""

# Regular expressions

def regex_compile(
    pattern: str | bytes, flags: int, numbered_groups: int = ..., /
) -> tuple[object, int, tuple[str | None, ...]] | None:
    """The program, its flags and the names of its groups; or None if `re._parser` must read it."""

def regex_find(
    program: object, text: AnyStr, start: int, end: int, mode: int, must_advance: bool, /
) -> tuple[int, ...] | None:
    """The slots of a match: the start and the end of each group, or -1, and then the last group."""

def regex_split(program: object, text: str | bytes, limit: int, /) -> list[Any] | None:
    """What `split` gives, or None unless the arguments are constants."""

def regex_find_all(program: object, text: str | bytes, start: int, end: int, /) -> list[Any] | None:
    """The same for `findall`."""

def regex_group(
    program: object, text: str | bytes, slots: tuple[int, ...], group: int, default: Any, /
) -> Any:
    """The text of a group, or `default` if it took no part."""

def regex_replace_letters(program: object, text: AnyStr, replacement: Any, /) -> AnyStr | None:
    """A symbolic text with each match replaced, if that is one character for another."""

def regex_open_substitution(program: object, text: AnyStr, replacement: Any, /) -> AnyStr:
    """Stands for the text with each match replaced. It over-approximates."""

def regex_open_findings(program: object, text: str | bytes, /) -> tuple[Any, ...]:
    """Stands for all that `findall` finds. It over-approximates."""

# The outside world

def importer() -> str | None:
    """Whose import is running, if any: that of the "project" or of a "library"."""

def is_asked_by_library() -> bool:
    """Whether a library other than `os` lies between here and the project's last frame."""

def is_certain(condition: bool, /) -> bool:
    """Whether it is sure to hold. It never forks, and may miss a truth."""

def scrub(text: str, highest: int, excluded: str, /) -> str:
    """With "?" for each surrogate, each letter above `highest`, and each one that is excluded."""

def shipped_kind(path: str, /) -> tuple[str, bool] | None:
    """Of a real path that may be read: "file", "folder" or "missing", and whether at any time."""

def shipped_content(path: str, /) -> bytes: ...
def shipped_names(folder: str, suffix: str, /) -> tuple[str, ...]:
    """Those that end in the suffix and may be read."""

# Dicts and sets

def set_add(items: Any, item: object, /) -> None:
    """Adds to a set, or to a frozenset that is being built."""

def set_discard(items: Any, item: object, /) -> bool:
    """The reverse. Whether the item was there."""

def set_end_display(items: Any, /) -> None:
    """Lays a set out as CPython does a display of constants."""

def set_tidy(items: Any, /) -> None:
    """Lays a set out anew if CPython would, after many removals."""

def set_has_known_order(items: Any, /) -> bool:
    """Whether the set iterates as it does in CPython."""

def set_forget_history(items: Any, /) -> None:
    """Notes that CPython may have built the set by other steps."""

def table_keys(table: Any, /) -> tuple[Any, ...]:
    """The keys, for a use that does not depend on the order of a set."""

def table_hashes(table: Any, /) -> tuple[int | None, ...] | None:
    """For each of those the hash that the table has kept, if it is custom; or None if none is."""

def table_revision(table: Any, /) -> int:
    """It changes whenever a key comes or goes."""

def in_any_order(iterable: Any, /) -> Any:
    """The items of a set where they are totally ordered, to be sorted; else the iterable."""

def table_merge(table: Any, source: Any, /) -> bool:
    """Adds all of a built-in table or sequence. If False, the caller must add them one by one."""

def table_assign(table: Any, source: Any, /) -> None:
    """Replaces all that the table holds."""

def table_pop(table: Any, last: bool, /) -> tuple[Any, Any]:
    """Removes the last or the first entry, which must exist; from a set, what `pop` takes."""

def table_move_to_end(table: Any, key: object, /) -> None:
    """Makes the entry of a dict its last, or raises `KeyError`."""

def view_source(view: Any, /) -> tuple[dict[Any, Any], str, bool]:
    """The dict behind a view; "keys", "values" or "items"; and whether it is an `OrderedDict`."""

def ordered_view(view: Any, /) -> Any:
    """The same view, as an `OrderedDict` gives it."""

def is_custom_key(key: object, /) -> bool:
    """Whether a class has a say in its hash. Then that is its `key_hash` below; else None is."""

def table_candidates(table: Any, key: object, key_hash: int | None, /) -> list[tuple[int, Any]]:
    """The place and the key of each entry whose key may equal this one."""

def table_read(table: Any, place: int, /) -> Any:
    """The value at a place; None in a set."""

def table_overwrite(table: Any, place: int, value: object, /) -> None:
    """Sets the value at a place. A set stays as it is."""

def table_remove(table: Any, place: int, /) -> Any:
    """Removes the entry at a place, and gives its key."""

def table_append(table: Any, key: object, key_hash: int | None, value: object, /) -> None:
    """Adds an entry whose key is absent."""

# Objects

def make_class(metaclass: type, name: str, bases: Any, namespace: Any, /) -> Any:
    """`type.__new__`, short of `__set_name__` and `__init_subclass__`."""

def are_plain_bases(bases: tuple[Any, ...], /) -> bool:
    """Whether all are classes without a metaclass or an `__init_subclass__`."""

def name_takers(cls: type, /) -> tuple[tuple[str, Any], ...]:
    """The name and the bound `__set_name__` of each attribute that has one."""

def class_body(cls: type, /) -> Any:
    """The function that ran its body, or None."""

def set_class_body(cls: type, body: Any, /) -> None:
    """Records where a class was written."""

def slots(cls: type, /) -> tuple[str, ...]:
    """Its slots, with those of its ancestors."""

def subclasses(cls: type, /) -> list[type]:
    """Those that derive from it directly, whether or not anything still refers to them."""

def make_instance(cls: type, payload: Any = ..., /) -> Any:
    """An instance that no `__new__` or `__init__` has seen."""

def class_of(value: Any, /) -> type:
    """What `type(value)` is in the prelude: it answers for stand-ins too."""

def apparent_class(value: Any, /) -> type:
    """The type that it has in CPython, or `iterator` for an iterator whose type is not known."""

def payload(value: Any, /) -> Any:
    """The built-in value inside an instance of a subclass of a built-in type, else `value`."""

def special(value: Any, name: str, /) -> Any:
    """A special method of the type of `value`, bound to it, or None."""

def definition(cls: type, name: str, default: Any = None, /) -> Any:
    """What a class defines or inherits under `name`, before any binding."""

def needs_init(instance: object, cls: type, /) -> bool:
    """Whether the call of `cls` whose `__new__` gave `instance` has an `__init__` left to run."""

def overrides(cls: type, name: str, /) -> bool:
    """Whether that definition comes from a class, not from a built-in type."""

def own_attributes(holder: Any, /) -> dict[str, Any]:
    """A copy of the attributes that it holds itself. `vars` hides those named `__everypath_*`."""

def get_own(holder: Any, name: str, default: Any = None, /) -> Any:
    """One of those."""

def set_own(holder: Any, name: str, value: Any = ..., /) -> None:
    """Stores an attribute past all hooks, or deletes it if there is no value."""

def spill_attributes(holder: Any, /) -> dict[str, Any]:
    """Moves the `__dict__` of an instance into a real dict, where a key may be symbolic."""

def namespace_copy(holder: Any, /) -> dict[str, Any]:
    """What a view of its `__dict__` shows. It takes a built-in type too."""

def namespace_size(holder: Any, /) -> int: ...
def namespace_get(holder: Any, name: object, default: Any, /) -> Any: ...
def namespace_set(holder: Any, name: object, value: Any = ..., /) -> None:
    """Stores an entry of that view, or deletes it if there is no value."""

def identity(value: Any, /) -> int | None:
    """What `id` gives, which no other live object has; or None for an immutable built-in value."""

def id(value: object, /) -> int:
    """The `id` that all code but the project's gets, which costs no proof."""

def is_symbolic_name(name: object, /) -> bool:
    """Whether it is a str, and no constant."""

def is_stand_in(value: Any, /) -> bool:
    """Whether it is a class of the prelude, or a function that stands for one written in C."""

def holds_only_constants(container: Any, /) -> bool:
    """Whether nothing inside can change. It never forks, and may miss a truth."""

def may_hold_objects(container: Any, /) -> bool:
    """Whether an instance may lie anywhere inside. It never forks, and may err towards True."""

def bind(function: Any, first: Any, /) -> Any:
    """A bound method."""

def alias(origin: Any, key: Any, /) -> Any:
    """`origin[key]` as an annotation, or the union of `key` if the origin is None."""

def alias_parts(annotation: Any, /) -> Any:
    """The origin and the arguments of an alias, or None."""

def item_of_tuple(index: int, items: tuple[Any, ...], /) -> Any:
    """`tuple.__getitem__`, with its arguments in the order that lets `bind` fix the index."""

def hash_of_tuple(hashes: list[int], /) -> int:
    """The hash of a tuple whose items have these hashes."""

def count_lookups(change: int, /) -> None:
    """Adds to the number of tables that wait for a hash. While one does, any valid hash will do."""

def resume(generator: Any, message: Any, thrown: bool, at_end: Any, /) -> Any:
    """Sends or throws `message`, and gives what is yielded next, or `at_end`."""

def take_returned(generator: Any, /) -> Any:
    """What it has returned, once; then None."""

def parameters(function: Any, /) -> tuple[tuple[Any, ...], ...] | None:
    """For each its name, its kind as `inspect` numbers them, and its default if it has one."""

def is_generator_function(function: Any, /) -> bool:
    """Whether it is a function that yields."""

def source_of(function: Any, /) -> str:
    """How to refer to a condition: the body of a lambda, else its name."""

def rest_on(assumption: str, /) -> None:
    """Lists an assumption with a proof that uses this path."""

# Imports.
def import_module(name: str, /) -> Any: ...
def is_importing() -> bool: ...
def installation() -> tuple[Any, ...]:
    """The executable, the prefix, the base prefix and the standard library; unknown if none."""

def locate_module(name: str, folders: object, /) -> tuple[str | None, list[str] | None] | None:
    """The file and the `__path__` that it would have. `folders` is its parent's, or None."""

def require_known(value: object, /) -> None:
    """Ends the path as unsupported if the value is unknown."""

def is_module(name: str, /) -> bool: ...
def module_not_found(name: str, parent: object, /) -> Any: ...
def is_model(module: object, /) -> bool: ...
def is_project(module: object, /) -> bool: ...
def is_tool_of_model(module: object, name: str, /) -> bool: ...
def unknown(reason: str, /) -> Any: ...
def is_unknown(value: object, /) -> bool: ...

# Functions, code and frames

def stored_field(holder: Any, name: str, default: Any = None, /) -> Any:
    """What a function or a generator keeps outside its `__dict__`."""

def store_field(holder: Any, name: str, value: Any = ..., /) -> Any:
    """Sets that and gives the value, or deletes it if there is none."""

def code_of(holder: Any, /) -> Any:
    """The code object of a function or a generator."""

def code_type() -> Any: ...
def traceback_type() -> Any: ...
def code_with_fields(code: Any, fields: dict[str, Any], /) -> Any:
    """A code object that runs alike, and has these fields."""

def takes_namespace(code: Any, /) -> bool:
    """Whether it is a class body or a compiled text, whose one argument holds its names."""

def compile_text(
    text: str | bytes, filename: str, mode: int, postpones_annotations: bool, wants_tree: bool, /
) -> Any:
    """A code object, or a list of one tree; else a tuple with the message and place of a fault."""

def globals_of(function: Any, /) -> Any: ...
def cells_of(function: Any, /) -> tuple[Any, ...]: ...
def annotator_of(function: Any, /) -> Any:
    """The `__annotate__` that it was compiled with, or None."""

def annotation_texts(function: Any, /) -> tuple[tuple[str, str], ...]:
    """The names and the source of its annotations, if they are never evaluated."""

def function_from(code: Any, module: Any, cells: tuple[Any, ...], /) -> Any: ...
def rebuild_function(function: Any, code: Any, defaults: tuple[Any, ...] | None, /) -> None:
    """Sets its code and the defaults of its positional parameters, and drops all other defaults."""

def module_over(names: dict[str, Any], /) -> Any:
    """A module whose code finds its globals in that dict."""

def current_frame(depth: int, /) -> Any:
    """`sys._getframe(depth)`, or None past the bottom. The frames of models do not count."""

def frame_of(generator: Any, /) -> Any:
    """Its frame, or None once it has finished."""

def frame_owner(frame: Any, /) -> tuple[bool, Any]:
    """Whether it is running, and its generator or None."""

def frame_variables(frame: Any, /) -> tuple[Any, Any]:
    """Its namespace or its dict for `locals`; and each variable as `(name, value)` or `(name,)`."""

def delegate_of(generator: Any, /) -> Any:
    """What it waits for in a `yield from` or an `await`, or None."""

def phase_of(generator: Any, /) -> int:
    """One of the phases in `runtime.resuming`."""

def handled_exception() -> BaseException | None:
    """`sys.exception()`"""

def handled_by_caller() -> BaseException | None:
    """What the innermost frame outside the prelude is handling itself."""

def share_raise_site(source: BaseException, target: BaseException, /) -> None:
    """Makes `target` count as raised where and how `source` was."""
