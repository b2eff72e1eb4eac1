import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def commit_all(folder):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--message=Begin"]):
        subprocess.run(["git", *identity, *words], cwd=folder, check=True)


@pytest.fixture
def try_hook(cli, shop, monkeypatch, tmp_path_factory):
    commit_all(cli.folder)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("cache")))

    def run(repository, hook):
        command = [sys.executable, "-m", "pre_commit", "try-repo", repository, hook, "-a"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout

    return run


def test_the_hook_for_an_installed_command(cli, try_hook, monkeypatch, tmp_path_factory):
    hooks = tmp_path_factory.mktemp("hooks")
    shutil.copy(CHECKOUT / ".pre-commit-hooks.yaml", hooks)
    commit_all(hooks)
    monkeypatch.setenv("PATH", str(Path(cli.binary).parent), prepend=os.pathsep)
    status, output = try_hook(hooks, "everypath-system")
    assert (status, "bug in share" in output) == (1, True), output


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="this is no git checkout")
def test_the_hook_that_builds_the_command(cli, build, try_hook):
    venv.create(cli.folder / ".venv", symlinks=True)
    status, output = try_hook(CHECKOUT, "everypath")
    assert f"{cli.folder}/.venv/bin/python" in output
    assert (status, "bug in share" in output) == (1, True), output
