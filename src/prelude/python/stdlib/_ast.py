"""The classes of syntax trees."""

from __future__ import annotations

from _native import (
    import_module,
    is_importing,
    over_approximate,
    set_own,
    under_approximate,
    unsupported,
)
from runtime.versions import (
    AST_FILLS_IN_LISTS,
    F_STRINGS_ARE_PLACED_EXACTLY,
    LAZY_IMPORTS,
    TEMPLATE_STRINGS,
    TYPE_PARAMETER_DEFAULTS,
    TYPE_PARAMETERS,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


__everypath_complete__ = True

PyCF_ONLY_AST = 0x400
PyCF_TYPE_COMMENTS = 0x1000
PyCF_ALLOW_TOP_LEVEL_AWAIT = 0x2000
if AST_FILLS_IN_LISTS:
    PyCF_OPTIMIZED_AST = 0x8400

_PLACE = ("lineno", "col_offset", "end_lineno", "end_col_offset")
_GENERIC = " type_params*" if TYPE_PARAMETERS else ""
_DEFAULT = " default_value?" if TYPE_PARAMETER_DEFAULTS else ""
_LAZY = " is_lazy?" if LAZY_IMPORTS else ""
_FUNCTION = f"name args body* decorator_list* returns? type_comment?{_GENERIC}"

# For each base class, its subclasses with their fields. `*` marks a list, and `?` what may be None.
_GRAMMAR = {
    "mod": "Module body* type_ignores*, Interactive body*, Expression body, "
    "FunctionType argtypes* returns",
    "stmt": f"FunctionDef {_FUNCTION}, AsyncFunctionDef {_FUNCTION}, "
    f"ClassDef name bases* keywords* body* decorator_list*{_GENERIC}, Return value?, "
    "Delete targets*, Assign targets* value type_comment?, AugAssign target op value, "
    "AnnAssign target annotation value? simple, For target iter body* orelse* type_comment?, "
    "AsyncFor target iter body* orelse* type_comment?, While test body* orelse*, "
    "If test body* orelse*, With items* body* type_comment?, AsyncWith items* body* type_comment?, "
    "Match subject cases*, Raise exc? cause?, Try body* handlers* orelse* finalbody*, "
    f"TryStar body* handlers* orelse* finalbody*, Assert test msg?, Import names*{_LAZY}, "
    f"ImportFrom module? names* level?{_LAZY}, Global names*, Nonlocal names*, Expr value, Pass, "
    "Break, Continue",
    "expr": "BoolOp op values*, NamedExpr target value, BinOp left op right, UnaryOp op operand, "
    "Lambda args body, IfExp test body orelse, Dict keys* values*, Set elts*, "
    "ListComp elt generators*, SetComp elt generators*, DictComp key value generators*, "
    "GeneratorExp elt generators*, Await value, Yield value?, YieldFrom value, "
    "Compare left ops* comparators*, Call func args* keywords*, "
    "FormattedValue value conversion format_spec?, JoinedStr values*, Constant value kind?, "
    "Attribute value attr ctx, Subscript value slice ctx, Starred value ctx, Name id ctx, "
    "List elts* ctx, Tuple elts* ctx, Slice lower? upper? step?",
    "expr_context": "Load, Store, Del",
    "boolop": "And, Or",
    "operator": "Add, Sub, Mult, MatMult, Div, Mod, Pow, LShift, RShift, BitOr, BitXor, BitAnd, "
    "FloorDiv",
    "unaryop": "Invert, Not, UAdd, USub",
    "cmpop": "Eq, NotEq, Lt, LtE, Gt, GtE, Is, IsNot, In, NotIn",
    "excepthandler": "ExceptHandler type? name? body*",
    "pattern": "MatchValue value, MatchSingleton value, MatchSequence patterns*, "
    "MatchMapping keys* patterns* rest?, MatchClass cls patterns* kwd_attrs* kwd_patterns*, "
    "MatchStar name?, MatchAs pattern? name?, MatchOr patterns*",
    "type_ignore": "TypeIgnore lineno tag",
    "AST": "comprehension target iter ifs* is_async, "
    "arguments posonlyargs* args* vararg? kwonlyargs* kw_defaults* kwarg? defaults*, "
    "arg arg annotation? type_comment?, keyword arg? value, alias name asname?, "
    "withitem context_expr optional_vars?, match_case pattern guard? body*",
}
if TYPE_PARAMETERS:
    _GRAMMAR["stmt"] += ", TypeAlias name type_params* value"
    _GRAMMAR["type_param"] = (
        f"TypeVar name bound?{_DEFAULT}, ParamSpec name{_DEFAULT}, TypeVarTuple name{_DEFAULT}"
    )
if TEMPLATE_STRINGS:
    _GRAMMAR["expr"] += ", Interpolation value str conversion format_spec?, TemplateStr values*"

_HAVE_PLACES = ("stmt", "expr", "excepthandler", "arg", "keyword", "alias")
_HAVE_WHOLE_PLACES = ("pattern", "type_param")
_ROOTS = {"exec": "Module", "eval": "Expression", "single": "Interactive"}


class AST:
    __module__ = "ast"
    __unmodelled__: tuple[str, ...] = ("_field_types",)
    __match_args__ = ()
    _fields: tuple[str, ...] = ()
    _attributes: tuple[str, ...] = ()
    __everypath_lists__: tuple[str, ...] = ()

    def __init__(self, /, *values: object, **named: object) -> None:
        kind = type(self)
        if len(values) > len(kind._fields):
            count = len(kind._fields)
            raise TypeError(
                f"{kind.__name__} constructor takes at most {count} positional "
                f"argument{'' if count == 1 else 's'}"
            )
        given = dict(zip(kind._fields, values, strict=False))
        for name in named:
            if name in given:
                raise TypeError(f"{kind.__name__} got multiple values for argument '{name}'")
        given.update(named)
        if AST_FILLS_IN_LISTS:
            for name in kind._fields:
                if name not in given and (name == "ctx" or name in kind.__everypath_lists__):
                    given[name] = _leaf("Load") if name == "ctx" else []
        for name, value in given.items():
            setattr(self, name, value)

    def __reduce__(self) -> Any:
        return type(self), (), self.__dict__


_classes: dict[str, Any] = {"AST": AST}
_leaves: dict[str, AST] = {}


def _define(name: str, base: type, fields: list[str]) -> type:
    names = tuple([field.rstrip("*?") for field in fields])
    namespace: dict[str, Any] = {field[:-1]: None for field in fields if field[-1] == "?"}
    namespace["__everypath_lists__"] = tuple([field[:-1] for field in fields if field[-1] == "*"])
    namespace.update(_fields=names, __match_args__=names, __module__="ast")
    if name in _HAVE_PLACES:
        namespace.update(_attributes=_PLACE, end_lineno=None, end_col_offset=None)
    elif name in _HAVE_WHOLE_PLACES:
        namespace["_attributes"] = _PLACE
    made = _classes[name] = type(name, (base,), namespace)
    set_own(import_module("_ast"), name, made)
    return made


for _base, _subclasses in _GRAMMAR.items():
    _parent = AST if _base == "AST" else _define(_base, AST, [])
    for _words in _subclasses.split(", "):
        _name, *_listed = _words.split()
        _define(_name, _parent, _listed)


def _leaf(name: str) -> AST:
    """The parser has one instance of each operator and context."""
    if name not in _leaves:
        _leaves[name] = _classes[name]()
    return _leaves[name]


def _build(part: Any) -> Any:
    """The tree that `_native.compile_text` has described."""
    if type(part) is list:
        return [_build(item) for item in part]
    if type(part) is not tuple:
        return part
    name, place, fields = part
    if name == "complex":
        return complex(0, fields[0])
    if not name:
        unsupported("the syntax tree of this text is not modelled")
    if place is None and not fields:
        return _leaf(name)
    if name == "FormattedValue" and not F_STRINGS_ARE_PLACED_EXACTLY and not is_importing():
        over_approximate("CPython may place the parts of an f-string otherwise")
        under_approximate("CPython may place the parts of an f-string otherwise")
    node = object.__new__(_classes[name])
    for field, value in zip(node._fields, fields, strict=False):
        set_own(node, field, _build(value))
    for attribute, number in zip(_PLACE, place or (), strict=False):
        set_own(node, attribute, number)
    return node


def _text_of(tree: Any, mode: str) -> str:
    """A text that compiles as the tree does, but for its line numbers."""
    if not isinstance(tree, _classes[_ROOTS[mode]]):
        raise TypeError(f"expected {_ROOTS[mode]} node, got {type(tree).__name__}")
    ast = import_module("ast")
    for node in ast.walk(tree):
        for attribute in node._attributes[:2]:
            if not hasattr(node, attribute):
                raise TypeError(f'required field "{attribute}" missing from {type(node).__name__}')
    text: str = ast.unparse(tree)
    if ast.dump(ast.parse(text, mode=mode)) != ast.dump(tree):
        under_approximate("CPython may refuse a syntax tree that no text gives")
    return text
