"""The HTML explorer, in the system's Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

SHOP = """
    def share(total: int, people: int) -> int:
        bonus = total + 1
        if total > 100:
            return bonus // people
        if total > 200:
            return -1
        return 0

    def label(n: int) -> str:
        return "</script><img src=x onerror=alert(1)><!--"
"""
WIDE = (
    f"def f({', '.join(f'b{k}: bool' for k in range(12))}) -> int:\n    n = 0\n"
    + "".join(f"    if b{k}:\n        n += {2**k}\n" for k in range(12))
    + "    return n\n"
)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(cli, browser):
    """Opens a command's report. A script error or any request for another file fails the test."""
    page = browser.new_page(viewport={"width": 1400, "height": 800}, offline=True)
    address = (cli.folder / "report.html").as_uri()
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url == address or problems.append(request.url))
    cli.write("shop.py", SHOP)

    def open_with(*words):
        assert cli.run(*words, "--timeout=100", "-o", "report.html").returncode in (0, 1)
        page.goto(address)
        return page

    yield open_with
    page.close()
    assert not problems


@pytest.fixture
def page(open_report):
    return open_report("explore", "shop.py::share")


def shown(page):
    return page.evaluate("explorer.layout.shown.map((vertex) => vertex.title)")


def position_of(page, title):
    x, y = page.evaluate(
        """(title) => {
            const vertex = explorer.layout.shown.find((any) => any.title === title);
            const { x, y, scale } = explorer.viewport;
            return [vertex.x * scale + x, (vertex.y + 20) * scale + y];
        }""",
        title,
    )
    canvas = page.locator("#tree").bounding_box()
    return canvas["x"] + x, canvas["y"] + y


def boxes_drawn(page):
    return page.evaluate("new Promise(requestAnimationFrame).then(() => explorer.boxesDrawn)")


def test_a_node_selects_its_line(page):
    page.mouse.click(*position_of(page, "return bonus // people"))
    expect(page.locator(".line.selected")).to_have_attribute("data-line", "4")
    expect(page.locator("#details .condition")).to_have_text("total > 100")
    expect(page.locator("#details .witness")).to_contain_text("total=101")


def test_a_line_selects_its_node_and_changes_are_marked(page):
    page.click("[data-line='3']")
    expect(page.locator("#details .title")).to_contain_text("if total > 100")
    expect(page.locator("#details .changed td")).to_have_text(["bonus", "total + 1"])


def test_lines_are_coloured_by_coverage(page):
    expect(page.locator(".line.uncovered")).to_have_text(["        return -1"])
    expect(page.locator(".line.failing")).to_have_attribute("data-line", "4")
    expect(page.locator(".line.covered")).to_have_count(5)


def test_the_keyboard_retraces_a_path(page):
    page.click("[data-line='7']")
    for key, line in [("Up", 5), ("Up", 3), ("Down", 5), ("Down", 7)]:
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator("#details .title .badge")).to_have_text(f"line {line}")


def test_a_search_finds_a_node_inside_a_fold(page):
    page.mouse.dblclick(*position_of(page, "bonus = total + 1"))
    assert shown(page) == ["bonus = total + 1"]
    page.keyboard.press("/")
    page.keyboard.type("zerodivision")
    page.keyboard.press("Enter")
    expect(page.locator("#matches")).to_have_text("1 of 1")
    assert "raise ZeroDivisionError" in shown(page)


def test_the_filter_hides_whole_paths(page):
    page.get_by_role("button", name="2 return").click()
    assert shown(page)[-2:] == ["return bonus // people", "raise ZeroDivisionError"]
    page.get_by_role("button", name="1 exception").click()
    assert shown(page) == []


def test_pan_and_zoom(page):
    x, y = position_of(page, "bonus = total + 1")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 50, y + 80)
    page.mouse.up()
    scale = page.evaluate("explorer.viewport.scale")
    page.mouse.wheel(0, 300)
    for _ in range(100):
        boxes_drawn(page)
        if page.evaluate("explorer.viewport.scale") < scale:
            break
    assert page.evaluate("explorer.viewport.scale") < scale
    assert position_of(page, "bonus = total + 1") == pytest.approx((x + 50, y + 80), abs=2)


def test_themes(page):
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 27, 34)")


def test_at_opens_on_the_path_of_that_input(open_report):
    page = open_report("explore", "shop.py::share", "--at", "total=119", "--at", "people=4")
    expect(page.locator("#details")).to_contain_text("Value at the marked input30")


def test_check_opens_on_the_bug_and_keeps_program_text_as_text(open_report):
    page = open_report("check", "shop.py")
    expect(page.locator("#functions .badge")).to_have_text(["bug", "proved"])
    expect(page.locator(".finding")).to_contain_text("share(total=101, people=0)")
    expect(page.locator("#details .title")).to_contain_text("ZeroDivisionError")
    page.get_by_role("button", name="label").click()
    expect(page.locator("#details .title")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator("img")).to_have_count(0)


def test_a_large_tree_draws_only_what_is_in_view(cli, open_report):
    cli.write("wide.py", WIDE)
    page = open_report("explore", "wide.py")
    assert page.evaluate("explorer.tree.data.nodes.length") > 10_000
    assert len(shown(page)) < 20
    page.get_by_role("button", name="Unfold all").click()
    assert page.evaluate("explorer.layout.shown.length") > 10_000
    assert 0 < boxes_drawn(page) < 5000
    page.keyboard.press("Home")
    assert 0 < boxes_drawn(page) < 100
    assert page.evaluate(
        """explorer.layout.rows.every((row) =>
            row.every((vertex, at) => at === 0 || vertex.x - row[at - 1].x >= BOX.width))"""
    )
