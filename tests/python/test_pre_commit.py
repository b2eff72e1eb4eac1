import os
import shutil
import subprocess
import sys
from pathlib import Path


def test_the_hook_stops_a_bug(cli, shop, monkeypatch, pytestconfig, tmp_path_factory):
    hooks = tmp_path_factory.mktemp("hooks")
    shutil.copy(pytestconfig.rootpath / ".pre-commit-hooks.yaml", hooks)
    for folder in (hooks, cli.folder):
        for words in (["init"], ["add", "."], ["commit", "--message=Begin"]):
            identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
            subprocess.run(["git", *identity, *words], cwd=folder, check=True)
    monkeypatch.setenv("PATH", str(Path(cli.binary).parent), prepend=os.pathsep)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("cache")))

    command = [sys.executable, "-m", "pre_commit", "try-repo", hooks, "everypath-system", "-a"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "bug in share" in done.stdout
