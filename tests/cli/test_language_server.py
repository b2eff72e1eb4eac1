"""`everypath lsp`, driven by the client of pygls and by raw bytes."""

import asyncio
import functools
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument

SHARE = "def share(total: int, people: int) -> int:\n    return total // people\n"
ENDLESS = """
def collatz(n: int) -> int:
    while n > 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
    assert n != 1 or str(n) == "1"
    return [0][hash(str(n)) * 0]
"""


class Editor:
    def __init__(self, cli):
        self.cli = cli
        self.client = LanguageClient("test", "1")
        self.documents = {}
        self.diagnostics = {}

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(notice):
            self.diagnostics[notice.uri] = list(notice.diagnostics)

    async def start(self):
        await self.client.start_io(self.cli.binary, "lsp", "--stdio", "--timeout=600", "--jobs=1")
        edits = types.WorkspaceEditClientCapabilities(
            document_changes=True, resource_operations=[types.ResourceOperationKind.Create]
        )
        workspace = types.WorkspaceClientCapabilities(workspace_edit=edits)
        await self.client.initialize_async(
            types.InitializeParams(types.ClientCapabilities(workspace=workspace))
        )
        self.client.initialized(types.InitializedParams())

    def uri(self, name):
        return (self.cli.folder / name).as_uri()

    def type(self, name, text):
        uri, text = self.uri(name), textwrap.dedent(text).lstrip("\n")
        if uri in self.documents:
            version = self.documents[uri].version + 1
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(
                    types.VersionedTextDocumentIdentifier(version, uri),
                    [types.TextDocumentContentChangeWholeDocument(text)],
                )
            )
        else:
            version = 1
            item = types.TextDocumentItem(uri, "python", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.documents[uri] = TextDocument(uri, text, version)

    async def lenses(self, name):
        asked = types.CodeLensParams(types.TextDocumentIdentifier(self.uri(name)))
        lenses = await self.client.text_document_code_lens_async(asked)
        return [lens.command.title for lens in lenses]

    async def verdicts(self, name):
        """Waits until every function has one."""
        while not (titles := await self.lenses(name)) or "checking" in " ".join(titles):
            await asyncio.sleep(0.02)
        return titles

    async def findings(self, name):
        await self.verdicts(name)
        return self.diagnostics[self.uri(name)]

    async def first_diagnostic(self, name):
        while not self.diagnostics.get(self.uri(name)):
            await asyncio.sleep(0.02)
        return self.diagnostics[self.uri(name)][0]

    async def actions(self, name):
        await self.verdicts(name)
        whole = types.Range(types.Position(0, 0), types.Position(99, 0))
        document = types.TextDocumentIdentifier(self.uri(name))
        asked = types.CodeActionParams(document, whole, types.CodeActionContext([]))
        return await self.client.text_document_code_action_async(asked)

    async def apply(self, name, title):
        """Gives the new text."""
        (action,) = [each for each in await self.actions(name) if each.title.startswith(title)]
        (change,) = action.edit.document_changes
        document = self.documents[change.text_document.uri]
        assert change.text_document.version == document.version
        for edit in reversed(change.edits):
            document.apply_change(types.TextDocumentContentChangePartial(edit.range, edit.new_text))
        self.type(name, document.source)
        return document.source


def in_an_editor(test):
    async def session(cli, **arguments):
        editor = Editor(cli)
        await editor.start()
        try:
            await asyncio.wait_for(test(cli, editor, **arguments), 300)
        finally:
            await editor.client.shutdown_async(None)
            editor.client.exit(None)
            await editor.client.stop()

    @functools.wraps(test)
    def run(cli, editor, **arguments):
        asyncio.run(session(cli, **arguments))

    return run


@pytest.fixture
def editor():
    """Holds the place of the one that `in_an_editor` passes."""


@in_an_editor
async def test_unsaved_text_gets_a_finding_until_it_is_mended(cli, editor):
    cli.write("my shöp.py", "")
    editor.type("my shöp.py", SHARE)
    (finding,) = await editor.findings("my shöp.py")
    assert (finding.code, str(finding.range)) == ("ZeroDivisionError", "1:11-1:26")
    assert finding.message.endswith("\nshare(total=0, people=0)")
    assert (await editor.verdicts("my shöp.py"))[0].startswith("bug: ZeroDivisionError")

    editor.type("my shöp.py", SHARE.replace("// people", "// (people or 1)"))
    assert await editor.findings("my shöp.py") == []
    assert await editor.verdicts("my shöp.py") == ["proved: for all inputs"]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@in_an_editor
async def test_positions_count_units_of_utf16(cli, editor, end):
    lines = ["# coding: latin-1", "def f(n: int):", "    return '😀é', 1 // n", ""]
    editor.type("a.py", end.join(lines))
    (finding,) = await editor.findings("a.py")
    assert str(finding.range) == "2:18-2:24"
    text = await editor.apply("a.py", "Ignore")
    assert text.endswith("1 // n  # everypath: ignore[ZeroDivisionError]" + end)


@in_an_editor
async def test_an_edit_cancels_work_that_would_take_minutes(cli, editor):
    editor.type("a.py", ENDLESS)
    while not await editor.lenses("a.py"):
        await asyncio.sleep(0.02)
    editor.type("a.py", ENDLESS + SHARE)
    assert (await editor.first_diagnostic("a.py")).code == "ZeroDivisionError"
    assert (await editor.lenses("a.py"))[0] == "checking"


@in_an_editor
async def test_a_failure_in_an_unsaved_callee_stands_at_the_call(cli, editor):
    cli.write("shop.py", SHARE.replace("//", "+"))
    editor.type("shop.py", SHARE)
    editor.type("till.py", "from shop import share\n\ndef split(n: int):\n    return share(9, n)\n")
    (finding,) = await editor.findings("till.py")
    (related,) = finding.related_information
    assert (finding.range.start.line, related.location.uri) == (3, editor.uri("shop.py"))


@in_an_editor
async def test_a_private_function_is_judged_by_its_unsaved_callers(cli, editor):
    source = SHARE.replace("share", "_share") + "def halve(n: int):\n    return _share(n, 2)\n"
    cli.write("shop.py", source)
    editor.type("shop.py", source)
    assert (await editor.verdicts("shop.py"))[0] == "proved: within halve"
    editor.type("shop.py", "# Moved.\n" + source + "def cut(n: int):\n    return _share(1, n)\n")
    (finding,) = await editor.findings("shop.py")
    assert "cut(n=0)" in finding.message
    assert (await editor.verdicts("shop.py"))[0].startswith("unknown")


@pytest.mark.parametrize(
    ("source", "title", "line"),
    [
        (SHARE, "Add `pre:", "    pre: people != 0\n"),
        (SHARE.replace(":\n", ':\n    """Per head."""\n'), "Add `pre:", "head.\n\n    pre: people"),
        (SHARE.replace("people\n", "people  # noqa\n"), "Ignore", "# noqa  # everypath: ignore["),
        ("def half(n, up=1):\n    return (n + up) // 2\n", "Annotate", "(n: int, up: int = 1)"),
        (
            """
            def count(n: int) -> int:
                '''post: _ >= 0'''
                total = 0
                while total < n:
                    total += 1
                return total
            """,
            "Add `# invariant:",
            "    total = 0\n    # invariant: ",
        ),
    ],
)
@in_an_editor
async def test_after_an_action_the_function_is_proved(cli, editor, source, title, line):
    editor.type("a.py", source)
    assert line in await editor.apply("a.py", title)
    assert (await editor.verdicts("a.py"))[0].startswith("proved")
    assert not await editor.actions("a.py")


@in_an_editor
async def test_the_regression_test_fails_until_the_bug_is_mended(cli, editor):
    cli.write("shop.py", SHARE)
    editor.type("shop.py", SHARE)
    (action,) = [each for each in await editor.actions("shop.py") if "regression" in each.title]
    creation, change = action.edit.document_changes
    Path(to_fs_path(creation.uri)).write_text(change.edits[0].new_text)
    command = [sys.executable, "-B", "-m", "pytest", "-q"]
    assert subprocess.run(command, cwd=cli.folder, check=False).returncode == 1
    cli.write("shop.py", SHARE.replace("//", "+"))
    assert subprocess.run(command, cwd=cli.folder, check=False).returncode == 0


@in_an_editor
async def test_faults_in_the_text_and_the_configuration_are_diagnostics(cli, editor):
    editor.type("a.py", "x = 1\ndef f(:\n")
    assert (await editor.first_diagnostic("a.py")).range.start.line == 1
    cli.write("other/pyproject.toml", "[tool.everypath]\ntimout = 1\n")
    editor.type("other/b.py", SHARE)
    assert "pyproject.toml:2: unknown key" in (await editor.first_diagnostic("other/b.py")).message
    editor.type("a.py", SHARE)
    assert len(await editor.findings("a.py")) == 1


def framed(body):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(data), data)


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (framed(b"{not JSON"), "no JSON"),
        (framed(b'"\xff"'), "no JSON"),
        (framed(b"[" * 100_000 + b"]" * 100_000), "no method"),
        (b"Content-Length: many\r\n\r\n{}", "no valid Content-Length"),
        (b"Content-Length: -1\r\n\r\n", "no valid Content-Length"),
        (framed({"id": 5, "method": "textDocument/hover"}), "not served"),
        (framed({"id": 5, "method": "textDocument/codeLens", "params": 3}), "bad parameters"),
        (framed({"method": "textDocument/didOpen", "params": {}}), "didOpen: bad parameters"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_server_goes_on_after_a_malformed_message(cli, bad, complaint):
    start = framed({"id": 1, "method": "initialize"})
    end = framed({"id": 2, "method": "shutdown"}) + framed({"method": "exit"})
    done = subprocess.run(
        [cli.binary, "lsp"], input=start + bad + end, capture_output=True, timeout=120, check=True
    )
    _, error, last = re.split(r"Content-Length: \d+\r\n\r\n", done.stdout.decode())[1:]
    assert complaint in error
    assert json.loads(last) == {"jsonrpc": "2.0", "id": 2, "result": None}
