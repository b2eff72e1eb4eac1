from __future__ import annotations


def input(prompt: object = "", /) -> str:
    import sys

    if sys.stdin is None or sys.stdout is None:
        raise RuntimeError(f"input(): lost sys.{'stdin' if sys.stdin is None else 'stdout'}")
    print(prompt, end="")
    line: str = sys.stdin.readline()
    if not line:
        from stdlib._world.choices import refusal

        raise refusal(EOFError("EOF when reading a line"))
    return line.removesuffix("\n")
