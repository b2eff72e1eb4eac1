"""Follows docs/tutorial.md. With UPDATE_TUTORIAL=1 it rewrites the outputs and the pictures."""

import os
import re
import shlex
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TUTORIAL = ROOT / "docs" / "tutorial.md"
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
DURATION = re.compile(r" \(\d+(\.\d+)? s(; .*)?\)")


def transcript(commands, cli):
    text = ""
    for line in commands.splitlines():
        if not line.startswith("$ everypath "):
            continue
        done = cli.run(*shlex.split(line)[2:])
        assert done.returncode in (0, 1), done.stderr
        text += f"{line}\n{DURATION.sub('', done.stdout)}"
    return text


def test_the_commands_print_what_the_tutorial_shows(cli, tmp_path):
    def follow(block):
        language, body = block.groups()
        if language == "console":
            return f"```console\n{transcript(body, cli)}```"
        (tmp_path / body.splitlines()[0].removeprefix("# ")).write_text(body)
        return block[0]

    written = TUTORIAL.read_text()
    followed = BLOCK.sub(follow, written)
    pictures = re.findall(r"\(images/(\w+\.svg)\)", written)
    if os.environ.get("UPDATE_TUTORIAL"):
        TUTORIAL.write_text(followed)
        for picture in pictures:
            shutil.copy(tmp_path / picture, TUTORIAL.parent / "images")

    assert followed == TUTORIAL.read_text()
    assert sorted(pictures) == sorted(path.name for path in tmp_path.glob("*.svg"))
