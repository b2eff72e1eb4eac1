"""`eval`."""

from __future__ import annotations

from runtime.evaluation import evaluate
from runtime.versions import EVAL_TAKES_KEYWORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


if EVAL_TAKES_KEYWORDS:

    def eval(source: Any, /, globals: Any = None, locals: Any = None) -> Any:
        return evaluate("eval", source, globals, locals)

else:

    def eval(source: Any, globals: Any = None, locals: Any = None, /) -> Any:  # type: ignore[misc]
        return evaluate("eval", source, globals, locals)
