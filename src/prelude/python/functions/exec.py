"""`exec`."""

from __future__ import annotations

from runtime.evaluation import evaluate
from runtime.versions import EVAL_TAKES_KEYWORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


if EVAL_TAKES_KEYWORDS:

    def exec(
        source: Any, /, globals: Any = None, locals: Any = None, *, closure: Any = None
    ) -> None:
        evaluate("exec", source, globals, locals, closure)

else:

    def exec(  # type: ignore[misc]
        source: Any, globals: Any = None, locals: Any = None, /, *, closure: Any = None
    ) -> None:
        evaluate("exec", source, globals, locals, closure)
