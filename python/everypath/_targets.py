"""What can be analysed, and how it gets to the command line."""

import os
import types
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from everypath._binary import Output, execute
from everypath._source import Source

Target: TypeAlias = str | os.PathLike[str] | Source | Callable[..., object]


def resolve(target: Target) -> str | Source:
    """The target as the command line spells it, or else as text."""
    if isinstance(target, Source):
        return target
    if isinstance(target, os.PathLike):
        return os.fspath(target)
    if isinstance(target, str):
        is_text = "\n" in target or target.startswith("def ")
        return Source(target) if is_text else target

    from everypath._functions import locate

    function = target.__func__ if isinstance(target, types.MethodType) else target
    return locate(function)


class Invocation(NamedTuple):
    """A command, which can be run for any format."""

    command: str
    targets: Sequence[str | Source]
    flags: Sequence[str]
    cwd: str

    def run(self, output_format: str) -> Output:
        if all(isinstance(target, str) for target in self.targets):
            return self._execute(output_format, map(str, self.targets), {})

        import tempfile

        with tempfile.TemporaryDirectory(prefix="everypath-") as scratch:
            return self._execute(output_format, *self.write_sources(scratch))

    def write_sources(self, scratch: str) -> tuple[list[str], dict[str, str]]:
        """Gives the targets as words, and the folders to take out of the output again."""
        words, renamed = [], {}
        for number, target in enumerate(self.targets):
            folder = os.path.join(os.path.realpath(scratch), str(number), "")
            words.append(target if isinstance(target, str) else _write(target, folder))
            renamed[folder] = ""
        return words, renamed

    def text(self, output_format: str) -> str:
        return self.run(output_format).text

    def _execute(
        self, output_format: str, targets: Iterable[str], renamed: dict[str, str]
    ) -> Output:
        words = [self.command, f"--format={output_format}", *self.flags, "--", *targets]
        return execute(words, renamed, self.cwd)


def _write(source: Source, folder: str) -> str:
    os.mkdir(folder)
    path = folder + os.path.basename(source.file)
    with open(path, "w", encoding="utf-8", newline="") as file:
        file.write(source.text)
    return f"{path}::{source.function}" if source.function else path
