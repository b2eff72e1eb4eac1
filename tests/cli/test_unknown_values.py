"""What an import cannot run may have changed things, and no proof may rest on those."""

import subprocess
import sys
from pathlib import Path

PROJECT = {
    "other.py": "N = ONE = 1\nNOTHING = 0\nITEMS = [1]\ndef clear():\n    global N\n    N = 0\n",
    "plugin.py": "import other\nother.N = 0\nother.ITEMS.clear()\n",
}
UNKNOWNS = """\
import pyexpat as _extension
YES = len(_extension.version_info) // 3
ZERO = len(_extension.version_info) - 3
"""
# A process for each case, since they change the libraries.
JUDGE = """
import importlib, os, sys
for name in sys.argv[1:]:
    if os.fork() == 0:
        probe = importlib.import_module(name).probe
        try:
            probe()
            print(name, "kept", flush=True)
        except ZeroDivisionError:
            print(name, "lost", flush=True)
        os._exit(0)
    os.wait()
"""


def write_cases(cli):
    """Gives the title of each case by the name of its module."""
    titles = {}
    text = Path(__file__).with_name("unknown_values.txt").read_text()
    for number, case in enumerate(text.split("\n== ")[1:]):
        title, *statements, expression = case.strip().splitlines()
        titles[f"case_{number}"] = title
        lines = [*statements, "def probe():", f"    return {expression}", ""]
        cli.write(f"case_{number}.py", UNKNOWNS + "\n".join(lines))
    return titles


def test_only_what_unknown_code_leaves_alone_is_known(cli):
    for name, source in PROJECT.items():
        cli.write(name, source)
    titles = write_cases(cli)
    command = [sys.executable, "-B", "-c", JUDGE, *titles]
    judged = subprocess.run(command, cwd=cli.folder, capture_output=True, text=True, check=True)
    expected = [f"{name} {title[:4]}" for name, title in titles.items()]
    assert judged.stdout.splitlines() == expected, judged.stderr

    # `check` would hide a miss behind the bugs that it finds by calling other functions first.
    wrong = [
        title
        for name, title in titles.items()
        if (cli.json("run", f"{name}.py::probe")["outcome"] == "return") != title.startswith("kept")
    ]
    assert not wrong, "\n".join(wrong)
