"""Follows the manual's walks. With UPDATE_TUTORIAL=1 it rewrites their outputs and pictures."""

import os
import re
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = ROOT / "docs" / "teaching"
IMAGES = PAGES / "images"
BLOCK = re.compile(r"^```(python|text|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
DURATION = re.compile(r" \(\d+(\.\d+)? s(; .*)?\)")


def transcript(commands, cli):
    text = ""
    for line in commands.splitlines():
        if not line.startswith("$ everypath "):
            continue
        done = cli.run(*shlex.split(line)[2:], "--timeout=60")
        assert done.returncode in (0, 1), done.stderr
        text += f"{line}\n{DURATION.sub('', done.stdout)}"
    return text


def save(program, folder):
    """Its first line names it. One that is in the repository must be shown as it is there."""
    name = Path(program.splitlines()[0].removeprefix("# "))
    if name.parent.name:
        assert (ROOT / name).read_text().partition("\n#:")[0].rstrip() == program.rstrip()
    (folder / name.name).write_text(program)


def words_in(picture):
    """Versions of Graphviz differ in all else."""
    texts = ElementTree.parse(picture).iterfind(".//{*}text")
    return sorted(word for text in texts for word in (text.text or "").split())


@pytest.mark.parametrize("name", ["tutorial.md", "course.md"])
def test_the_commands_give_what_the_page_shows(cli, tmp_path, name):
    def follow(block):
        language, body = block.groups()
        if language == "console":
            return f"```console\n{transcript(body, cli)}```"
        save(body, tmp_path)
        return block[0]

    page = PAGES / name
    written = page.read_text()
    followed = BLOCK.sub(follow, written)
    pictures = re.findall(r"\(images/([\w-]+\.svg)\)", written)
    if os.environ.get("UPDATE_TUTORIAL"):
        page.write_text(followed)
        for picture in pictures:
            shutil.copy(tmp_path / picture, IMAGES)

    assert followed == page.read_text()
    assert sorted(pictures) == sorted(path.name for path in tmp_path.glob("*.svg"))
    for picture in pictures:
        assert words_in(IMAGES / picture) == words_in(tmp_path / picture), picture
