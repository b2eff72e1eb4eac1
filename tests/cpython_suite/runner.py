"""Runs the tests of one module in one process of everypath, which imports it once."""

import ast
import json
import resource
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

HERE = Path(__file__).parent
CPYTHON_SECONDS = 120


@dataclass(frozen=True)
class SuiteTest:
    module: str
    case: str
    method: str

    def __str__(self):
        return f"{self.module.removeprefix('test.')}.{self.case}.{self.method}"

    def call(self):
        return f"run_test({self.module!r}, {self.case!r}, {self.method!r})"


@dataclass(frozen=True)
class Result:
    test: SuiteTest
    outcome: str  # passed, unsupported, cut, wrong, or left out
    why: str = ""


def _limit_cpython():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (CPYTHON_SECONDS, CPYTHON_SECONDS))


@dataclass(frozen=True)
class Runner:
    binary: Path
    python: Path
    seconds: float = 30  # for each test

    def test_package(self):
        """Its folder, or None if the interpreter comes without its tests."""
        script = "import test.test_int, test; print(test.__path__[0])"
        found = subprocess.run([self.python, "-IBc", script], capture_output=True, text=True)
        return Path(found.stdout.strip()) if found.returncode == 0 else None

    def modules_named(self, name):
        """`json` stands for `test.test_json` and the test modules in it."""
        package = self.test_package()
        for stem in (f"test_{name}", name):
            if (package / f"{stem}.py").exists():
                return [f"test.{stem}"]
            if (package / stem).is_dir():
                inner = sorted(path.stem for path in (package / stem).glob("test_*.py"))
                return [f"test.{stem}.{each}" for each in inner] or [f"test.{stem}"]
        return []

    def run(self, module, pattern=""):
        """The results of the tests whose `Class.method` matches `pattern`, or lies in it."""
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for script in ("driver.py", "listing.py"):
                shutil.copy(HERE / script, folder)
            results, tests = [], []
            for case, method, is_left_out in self._in_cpython(folder, "listing.py", module):
                if pattern and not any(fnmatchcase(n, pattern) for n in (case, f"{case}.{method}")):
                    continue
                test = SuiteTest(module, case, method)
                if is_left_out:
                    results.append(Result(test, "left out"))
                else:
                    tests.append(test)
            judged = self._in_everypath(folder, tests) if tests else []
            return results + self._without_faults_of_cpython(folder, judged)

    def _in_cpython(self, folder, *words):
        done = subprocess.run(
            [self.python, "-BEs", *words],
            cwd=folder,
            capture_output=True,
            text=True,
            preexec_fn=_limit_cpython,
        )
        if done.returncode != 0:
            raise RuntimeError(f"{self.python} {' '.join(words)} failed:\n{done.stderr[-2000:]}")
        return json.loads(done.stdout.splitlines()[-1])

    def _in_everypath(self, folder, tests):
        functions = [
            f"def run_{at}():\n    return {test.call()}\n" for at, test in enumerate(tests)
        ]
        (folder / "harness.py").write_text(_imports(tests) + "".join(functions))
        # With two targets the results come as a list, however few they are.
        targets = ["harness.py", "harness.py::run_0"]
        options = [f"--python={self.python}", f"--timeout={self.seconds}", "--jobs=1"]
        done = subprocess.run(
            [self.binary, "run", *targets, *options, "--format=json"],
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
        )
        runs = json.loads(done.stdout)["results"] if done.stdout else []
        if len(runs) == len(tests):
            return [Result(test, *_judge(run)) for test, run in zip(tests, runs, strict=True)]
        if len(tests) == 1 or done.returncode == 2:
            why = f"status {done.returncode}: {done.stderr.strip()[-300:]}"
            return [Result(test, "wrong", why) for test in tests]
        half = len(tests) // 2
        return self._in_everypath(folder, tests[:half]) + self._in_everypath(folder, tests[half:])

    def _without_faults_of_cpython(self, folder, results):
        """A test that CPython does not pass here either judges nothing."""
        doubted = [result.test for result in results if result.outcome in ("wrong", "skipped")]
        if not doubted:
            return results
        calls = ", ".join(f"{test.call()}[0]" for test in doubted)
        script = f"{_imports(doubted)}import json\nprint('\\n' + json.dumps([{calls}]))\n"
        (folder / "control.py").write_text(script)
        control = dict(zip(doubted, self._in_cpython(folder, "control.py"), strict=True))
        return [_beside_control(result, control.get(result.test, "passed")) for result in results]


def _imports(tests):
    return f"from driver import run_test\nimport {tests[0].module}\n"


def _judge(run):
    if run["outcome"] == "return":
        try:
            outcome, why = ast.literal_eval(run["value"])
        except (SyntaxError, ValueError):
            return "wrong", run["value"]
        if outcome == "wrong" and run["caveats"] and why.startswith("AssertionError"):
            return "unsupported", f"{'; '.join(run['caveats'])}, via {why}"
        return outcome, why
    if run["outcome"] in ("unsupported", "cut") and "internal error" not in run["message"]:
        return run["outcome"], run["message"]
    return "wrong", f"{run['exception'] or run['outcome']}: {run['message']}"


def _beside_control(result, in_cpython):
    if in_cpython != "passed":
        return Result(result.test, "left out")
    if result.outcome == "skipped":
        return Result(result.test, "unsupported", f"the test skips itself: {result.why}")
    return result
