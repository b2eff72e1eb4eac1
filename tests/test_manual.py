"""The manual's links lead somewhere, and the README shows what its example prints."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
DURATION = re.compile(r" \(\d+(\.\d+)? s(; .*)?\)")


def prose_of(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r"\]\((?!https://)([^)]+)\)", prose_of(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if page.name not in PAGES[0].read_text()] == []


def test_the_example_of_the_readme(cli):
    example = re.search(
        r"```console\n\$ everypath (.*?)\n(.*?)```", PAGES[0].read_text(), re.DOTALL
    )
    shutil.copytree(ROOT / "examples", cli.folder / "examples")
    done = cli.run(*shlex.split(example[1]), "--timeout=60")
    assert DURATION.sub("", done.stdout) == DURATION.sub("", example[2])
