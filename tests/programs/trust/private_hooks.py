#: bugs - => Terse._split_lines
"""A private method that a library's class calls gets more than the project passes."""

import argparse


class Terse(argparse.HelpFormatter):
    def __init__(self) -> None:
        pass

    def _split_lines(self, text: str, width: int) -> list[str]:
        return [text[0]]

    def sample(self) -> list[str]:
        return self._split_lines("a", 1)
