"""The report of `check`: its overview, its files and its findings."""

import os
import pty
import signal
import subprocess

import pytest
from playwright.sync_api import expect

RATES = """
    def per_head(total: int, people: int) -> int:
        return total // people
"""
ENDLESS = """
    def cubes(a: int, b: int, c: int) -> None:
        assert a**3 + b**3 + c**3 != 33
"""
SHOP = """
    from rates import per_head

    def share(total: int, guests: int) -> int:
        people = guests + 1
        if total > 100:
            return per_head(total, people)
        return 0

    def larger(a: int, b: int) -> int:
        "post: _ >= a and _ >= b"
        return a

    def label_with_a_name_so_long_that_no_column_of_a_phone_has_room_for_it(n: int) -> str:
        if n != n:
            return ""
        return "</script><img src=x onerror=alert(1)><!--"
"""


@pytest.fixture(autouse=True)
def _project(cli):
    cli.write("rates.py", RATES)
    cli.write("shop.py", SHOP)


@pytest.fixture
def page(open_report):
    return open_report("check", "shop.py")


def names(page):
    return page.locator("#functions .row:not(.heading) > code")


def test_the_overview_counts_filters_and_searches(page):
    expect(page.locator("#totals")).to_have_text("2 findings in 3 functions")
    expect(page.locator("#findings h2")).to_have_text("High confidence · 2")
    page.get_by_role("button", name="2 bug").click()
    expect(names(page)).to_have_text(["share", "larger"])
    page.keyboard.press("/")
    page.keyboard.type("LARG")
    page.reload()
    expect(names(page)).to_have_text(["larger"])
    expect(page.locator(".card")).to_have_count(1)


def test_a_finding_in_another_file_has_its_stack_and_its_run(page):
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    expect(page.locator(".finding .chips")).to_contain_text("rates.py:2")
    expect(page.locator(".stack li")).to_contain_text(["shop.py:6", "rates.py:2"])
    expect(page.locator("#source-name")).to_have_text("rates.py")
    expect(page.locator("#source .selected")).to_have_text("return total // people")
    expect(page.locator(".step .statement")).to_contain_text(
        ["people = guests + 1", "if total > 100", "per_head", "total // people", "ZeroDivision"]
    )
    for _ in range(2):
        page.keyboard.press("ArrowUp")
    expect(page.locator("#source-name")).to_have_text("shop.py")
    expect(page.locator(".step .store tr").last).to_have_text("people0")


def test_the_reproducer_is_copied(cli, page):
    (finding,) = cli.json("check", "shop.py::share", "--timeout=100")["results"][0]["findings"]
    page.locator(".card").first.click()
    page.get_by_role("button", name="Copy the reproducer").click()
    expect(page.get_by_role("button", name="Copy the reproducer")).to_have_text("Copied")
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+v")
    expect(page.locator("textarea")).to_have_value(finding["reproducer"])


def test_a_failure_that_the_tree_lacks_opens_on_its_own_run(open_report):
    page = open_report("check", "shop.py", at="#function=shop.py::larger")
    expect(page.locator(".step .values")).to_contain_text("b = ")
    expect(page.locator(".step.failure")).to_contain_text("postcondition")
    page.keyboard.press("t")
    expect(page.locator("#tree-notices")).to_contain_text("No leaf here shows the failure")


def test_a_long_run_keeps_its_beginning_and_its_end(cli, open_report):
    cli.write("long.py", "def f():\n    for k in range(500, -1, -1):\n        n = 1 // k\n")
    page = open_report("check", "long.py", at="#function=long.py::f")
    expect(page.locator(".skipped")).to_have_text("752 steps left out")
    expect(page.locator(".step .values").last).to_have_text("k = 0")


def test_a_run_shows_objects_as_a_debugger_would(cli, open_report):
    source = """
        from datetime import date

        class Stay:
            def __init__(self, nights: int) -> None:
                self.first, self.nights = date(2020, 1, 2), [nights]

        def f(n: int) -> int:
            stay = Stay(n)
            return 1 // stay.nights[0]
    """
    cli.write("stay.py", source)
    page = open_report("check", "stay.py::f", at="#function=stay.py::f")
    expect(page.locator(".step .values").last).to_have_text(
        "stay = Stay(first=datetime.date(2020, 1, 2), nights=[0])"
    )


def test_an_interrupted_report_says_so(cli, open_report):
    cli.write("endless.py", ENDLESS)
    screen, terminal = pty.openpty()
    command = [cli.binary, "check", "endless.py", "shop.py", "--jobs=1", "--timeout=100"]
    with subprocess.Popen(
        [*command, "-o", "report.html"],
        cwd=cli.folder,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
    ) as running:
        os.close(terminal)
        os.read(screen, 1)  # the progress bar
        running.send_signal(signal.SIGINT)
        assert running.wait(timeout=100) == 130
    os.close(screen)
    expect(open_report().locator("#notices")).to_contain_text("This report is incomplete")


def test_back_and_reload(page):
    page.locator(".card").first.click()
    page.get_by_role("link", name="Tree of paths").click()
    expect(page.locator("#details .title")).to_be_visible()
    page.locator("#source [data-line='7']").click()
    page.keyboard.press("]")
    expect(page.locator("#verdict h1")).to_have_text("larger")
    page.go_back()
    page.reload()
    expect(page.locator("#details .title")).to_contain_text("return 0")
    page.keyboard.press("o")
    expect(page.locator("#totals")).to_be_visible()


def test_a_file_shows_what_was_reached_and_proved(page):
    page.locator(".row.heading").click()
    for state, lines in [("proved", [14, 16]), ("unreached", [15]), ("failing", [10])]:
        marked = page.locator(f"#listing [data-state={state}]")
        expect(marked).to_have_count(len(lines))
        assert marked.evaluate_all("(all) => all.map((line) => +line.dataset.line)") == lines


def test_program_text_stays_text_and_tooltips_do_not_linger(page):
    page.locator(".row", has_text="label").click()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#source")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("#source [data-line='15']")).to_have_attribute(
        "title", "Reached by no path"
    )
    page.keyboard.press("[")
    expect(page.locator("#source [data-line='15']")).to_have_attribute("title", "")


def test_no_page_is_wider_than_a_phone(open_report, page):
    page.set_viewport_size({"width": 390, "height": 800})
    for view, at in [
        ("#overview", "#"),
        ("#file", "#file=shop.py"),
        ("#run-view", "#function=shop.py::share"),
        ("#tree-view", "#function=shop.py::share&view=tree"),
    ]:
        expect(open_report(at=at).locator(view)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate("explorer.page.view.viewport.scale") >= 0.9


def test_a_report_without_functions_says_so(cli, open_report):
    cli.write("empty.py", "")
    cli.write("broken.py", "def (")
    page = open_report("check", "empty.py", "broken.py", at="#function=gone")
    expect(page.locator("#totals")).to_have_text("No function was checked")
    expect(page.locator("#errors")).to_contain_text("broken.py:1")
    expect(page.locator("#notices")).to_contain_text("does not have gone")
