from __future__ import annotations


def input(prompt: object = "", /) -> str:
    import sys

    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name, None) is None:
            raise RuntimeError(f"input(): lost sys.{name}")
    print(prompt, end="")
    line: str = sys.stdin.readline()
    if not line:
        from stdlib._world.choices import refusal

        raise refusal(EOFError("EOF when reading a line"))
    return line.removesuffix("\n")
