"""Child processes: the methods of `subprocess.Popen`, and `os.system`."""

from __future__ import annotations

from _native import assume, rest_on, unsupported
from runtime.reproducer import Script, contribute
from stdlib._io.opening import open_stream
from stdlib._world import descriptors, errors, files
from stdlib._world.choices import fact, one_of, refusal
from stdlib._world.content import Original
from stdlib._world.mocks import names_of
from stdlib._world.paths import fspath, system_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WHAT = "a child process"
_PIPE = -1
_STARTS = (0, errors.ENOENT, errors.EACCES)

_STAND_IN = """\
def start(self, args, *_, children=iter({children}), **__):
    self.args, self.pid, self.returncode = args, 4243, None
    error, self.status, self.overruns, self.stdin, self.stdout, self.stderr = next(children)
    if error:
        raise OSError(error, os.strerror(error))
def wait(self, timeout=None):
    if timeout is not None and self.returncode is None and self.overruns and self.overruns.pop(0):
        raise subprocess.TimeoutExpired(self.args, timeout)
    self.returncode = self.status
    return self.status
def communicate(self, input=None, timeout=None):
    self.wait(timeout)
    return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()
methods = dict(wait=wait, poll=wait, communicate=communicate, send_signal=mock.Mock())
patches.enter_context(mock.patch.multiple(subprocess.Popen, __init__=start, **methods))"""


class _Child:
    def __init__(self, error: int, text_options: tuple[Any, Any] | None) -> None:
        self.error = error
        self.text_options = text_options  # the encoding, and what to do on errors
        self.status: int | None = None
        self.overruns: list[bool] = []  # for each wait that has a timeout
        self.pipes: list[Original | None] = [None, None, None]

    def pipe(self, number: int) -> Any:
        original = self.pipes[number] = Original()
        node = files.Node(files.FILE, original if number else None)
        node.is_null = not number
        descriptor = descriptors.register(descriptors.OpenFile(node, 0 if number else 1))
        mode = ("r" if number else "w") + ("" if self.text_options else "b")
        encoding, on_error = self.text_options or (None, None)
        return open_stream(descriptor, mode, -1, encoding, on_error, None, True)

    def source(self) -> str:
        pipes = []
        for original in self.pipes:
            stream = original and f"io.BytesIO({original.as_bytes()!r})"
            if stream and self.text_options:
                stream = f"io.TextIOWrapper({stream}, {self.text_options[0] or 'utf-8'!r})"
            pipes.append(str(stream))
        return f"({self.error}, {self.status or 0}, {self.overruns}, {', '.join(pipes)})"


_children: list[_Child] = []
_shell_statuses: list[int] = []


def _set_up(script: Script) -> None:
    if _children:
        script.imports("contextlib", "io", "os", "subprocess", "unittest.mock")
        script.enter("contextlib.ExitStack() as patches")
        script.run(_STAND_IN.format(children=f"[{', '.join([c.source() for c in _children])}]"))
    for name in names_of("os.system") if _shell_statuses else ():
        script.enter(f"mock.patch({name!r}, side_effect={_shell_statuses!r})")


def _note_start() -> None:
    rest_on("a child process has ended by the time that it is polled")
    contribute(_set_up)
    files.children_started += 1


def run_in_shell() -> int:
    status: int = fact(int, 0, _WHAT)
    assume((status >= 0) & (status < 0x10000))
    _note_start()
    _shell_statuses.append(status)
    return status


def _words_of(args: Any) -> list[Any]:
    is_one = isinstance(args, (str, bytes)) or hasattr(type(args), "__fspath__")
    return [args] if is_one else list(args)


def _start(
    self: Any,
    args: Any,
    bufsize: int | None = -1,
    executable: Any = None,
    stdin: Any = None,
    stdout: Any = None,
    stderr: Any = None,
    preexec_fn: Any = None,
    close_fds: bool = True,
    shell: bool = False,
    cwd: Any = None,
    env: Any = None,
    universal_newlines: bool | None = None,
    startupinfo: Any = None,
    creationflags: int = 0,
    restore_signals: bool = True,
    start_new_session: bool = False,
    pass_fds: Any = (),
    *,
    user: Any = None,
    group: Any = None,
    extra_groups: Any = None,
    encoding: str | None = None,
    errors: str | None = None,
    text: bool | None = None,
    umask: int = -1,
    pipesize: int = -1,
    process_group: int | None = None,
) -> None:
    if bufsize is not None and not isinstance(bufsize, int):
        raise TypeError("bufsize must be an integer")
    if startupinfo is not None or creationflags:
        raise ValueError("startupinfo and creationflags are only supported on Windows platforms")
    if preexec_fn is not None or (text is not None and universal_newlines is not None):
        unsupported("these arguments of subprocess.Popen are not modelled")
    words = _words_of(args)
    program = words[0] if executable is None and not shell else executable
    for word in words:
        system_text(fspath(word))
    if cwd is not None:
        system_text(fspath(cwd))
    for name, value in env.items() if env is not None else ():
        system_text(fspath(value))
        if "=" in system_text(fspath(name)):
            raise ValueError("illegal environment variable name")

    is_text = bool(encoding or errors or text or universal_newlines)
    error = one_of(_STARTS, _WHAT) if not shell or cwd is not None else 0
    child = _Child(error, (encoding, errors) if is_text else None)
    _children.append(child)
    _note_start()
    if error:
        _refuse_start(error, cwd if shell else program)
    self.args, self.pid, self.returncode = args, 4243, None
    self.encoding, self.errors, self.text_mode = encoding, errors, is_text
    self.stdin, self.stdout, self.stderr = [
        _connect(child, number, target) for number, target in enumerate((stdin, stdout, stderr))
    ]
    self.__everypath_child__ = child


def _refuse_start(number: int, path: Any) -> None:
    raise errors.system_error(number, path)


def _connect(child: _Child, number: int, target: Any) -> Any:
    if target == _PIPE:
        return child.pipe(number)
    descriptor = target if target is None or isinstance(target, int) else target.fileno()
    if number and descriptor is not None and descriptor > 2:
        node = descriptors.opened(descriptor).node
        if not node.is_null:
            unsupported("a child process that writes to a file is not modelled")
    return None


def _wait(self: Any, timeout: float | None = None) -> Any:
    child = self.__everypath_child__
    if child.status is None:
        if timeout is not None:
            child.overruns.append(fact(bool, False, _WHAT))
            if child.overruns[-1]:
                from subprocess import TimeoutExpired

                raise refusal(TimeoutExpired(self.args, timeout))
        status = fact(int, 0, _WHAT)
        assume((status >= -64) & (status <= 255))
        self.returncode = child.status = status
    return self.returncode


def _communicate(self: Any, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
    if self.stdin is not None and not self.stdin.closed:
        if input:
            self.stdin.write(input)
        self.stdin.close()
    _wait(self, timeout)
    return _drained(self.stdout), _drained(self.stderr)


def _drained(pipe: Any) -> Any:
    if pipe is None:
        return None
    with pipe:
        return pipe.read()


def _send_signal(self: Any, sig: int) -> None:
    pass


METHODS = {
    "__init__": _start,
    "wait": _wait,
    "poll": lambda self: _wait(self),
    "communicate": _communicate,
    "send_signal": _send_signal,
}
