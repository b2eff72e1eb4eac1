#: run parsed => return None
"""`ast.parse` of concrete text, and compiling a tree."""

import ast

SOURCE = """\
@d
async def f(a, /, b=1, *c: int, e, **g) -> 'é':
    x, *y = z[1:] = [u async for u in v if not u]
    del p.q
    match x:
        case [1, *r] | {'k': C(0, t=None), **r}:
            raise E(f'{x!r:>{y}}', k=-2j) from None"""


def parsed():
    tree = ast.parse(SOURCE)
    assert ast.unparse(tree) == SOURCE
    returns, assignment = tree.body[0].returns, tree.body[0].body[0]
    assert (returns.lineno, returns.col_offset, returns.end_col_offset) == (2, 43, 47)
    assert [type(node.ctx) for node in ast.walk(assignment.targets[1]) if hasattr(node, "ctx")] == [
        ast.Store,
        ast.Load,
    ]
    assert ast.literal_eval("{'a': (1, -2.5), 'b': [None]}") == {"a": (1, -2.5), "b": [None]}
    assert eval(compile(ast.parse("6 * 7", mode="eval"), "tree", "eval")) == 42
