"""Each way to install, into a clean environment outside the checkout.

The builds configure, link and package for real. To save compiling everything three more times, they
take their object files from the build under test.
"""

import re
import subprocess
import sys
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
SYSTEM_LIBRARIES = {"libc", "libm", "libdl", "librt", "libpthread", "libgcc_s", "libstdc++"}


def run(*words):
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout


def install(requirement):
    environment = Path("environment").resolve()
    venv.create(environment, symlinks=True)
    run(sys.executable, "-m", "pip", "--python", environment, "install", requirement)
    return environment


def assert_works(environment):
    command = environment / "bin" / "everypath"
    assert not command.read_bytes().startswith(b"#!"), "a script would slow every start"
    assert "proved" in run(command, "check", "shop.py::larger")
    script = "import everypath as e; print(e.find_binary(), e.check('shop.py').results[0].verdict)"
    assert run(environment / "bin" / "python", "-c", script) == f"{command} bug\n"


def test_pip_installs_the_checkout(build, shop):
    environment = install(CHECKOUT)
    assert_works(environment)
    (entry_points,) = environment.glob("lib/*/site-packages/everypath-*/entry_points.txt")
    assert "[pytest11]\neverypath = everypath.pytest_plugin" in entry_points.read_text()


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="this is no git checkout")
def test_pip_installs_from_git(build, shop):
    assert_works(install(f"git+{CHECKOUT.as_uri()}"))


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux are the libraries bundled")
def test_a_wheel_needs_only_the_c_and_cxx_runtimes(build, shop):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir=dist", CHECKOUT)
    (wheel,) = Path("dist").glob("everypath-*-py3-none-*.whl")
    environment = install(wheel)
    assert_works(environment)
    loaded = re.findall(r"(lib\S+)\.so\S* => (\S+)", run("ldd", environment / "bin" / "everypath"))
    bundled = {name for name, path in loaded if Path(path).resolve().is_relative_to(environment)}
    assert "libgmp" in bundled
    assert list(environment.glob("lib/everypath/libz3.so*")), "it is loaded later, from there"
    assert {name for name, _ in loaded} - bundled <= SYSTEM_LIBRARIES


def test_cmake_installs_the_command(build, shop):
    run("cmake", "--install", build, "--prefix", Path("prefix").resolve())
    assert "proved" in run("prefix/bin/everypath", "check", "shop.py::larger")
