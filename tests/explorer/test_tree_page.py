"""The page of a tree."""

import html

import pytest
from playwright.sync_api import expect

SHOP = """
    def share(total: int, people: int) -> int:
        bonus = total + 1
        if total > 100:
            return bonus // people
        if total > 200:
            return -1
        return 0

    def double(n: int) -> int:
        return 2 * n

    def split(total: int, people: int) -> int:
        "pre: total >= 0"
        if people < 0:
            raise ValueError("nobody")
        try:
            return total // double(people)
        finally:
            total = 0
"""
WIDE = (
    f"def f({', '.join(f'b{k}: bool' for k in range(12))}) -> int:\n    n = 0\n"
    + "".join(f"    if b{k}:\n        n += {2**k}\n" for k in range(12))
    + "    return n\n"
)


@pytest.fixture(autouse=True)
def _shop(cli):
    cli.write("shop.py", SHOP)


@pytest.fixture
def page(open_report):
    return open_report("explore", "shop.py::share")


def shown(page):
    return page.evaluate("explorer.page.view.layout.shown.map((vertex) => vertex.title)")


def position_of(page, title):
    x, y = page.evaluate(
        """(title) => {
            const vertex = explorer.page.view.layout.shown.find((any) => any.title === title);
            const { x, y, scale } = explorer.page.view.viewport;
            return [vertex.x * scale + x, (vertex.y + 20) * scale + y];
        }""",
        title,
    )
    canvas = page.locator("#tree").bounding_box()
    return canvas["x"] + x, canvas["y"] + y


def boxes_drawn(page):
    return page.evaluate(
        "new Promise(requestAnimationFrame).then(() => explorer.page.view.boxesDrawn)"
    )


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
    expect(page.locator("#source [data-state=unreached]")).to_have_text(["        return -1"])
    expect(page.locator("#source [data-state=failing]")).to_have_attribute("data-line", "4")
    expect(page.locator("#source [data-state=reached]")).to_have_count(4)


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
    page.get_by_role("button", name="1 failure").click()
    assert shown(page) == []


def test_pan_and_zoom(page):
    x, y = position_of(page, "bonus = total + 1")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 50, y + 80)
    page.mouse.up()
    scale = page.evaluate("explorer.page.view.viewport.scale")
    page.mouse.wheel(0, 300)
    for _ in range(100):
        boxes_drawn(page)
        if page.evaluate("explorer.page.view.viewport.scale") < scale:
            break
    assert page.evaluate("explorer.page.view.viewport.scale") < scale
    assert position_of(page, "bonus = total + 1") == pytest.approx((x + 50, y + 80), abs=2)


def test_it_works_in_the_sandbox_of_a_notebook(cli, page):
    report = html.escape((cli.folder / "report.html").read_text())
    frame = f'<iframe sandbox="allow-scripts" width=1000 height=600 srcdoc="{report}"></iframe>'
    page.goto("about:blank")
    page.set_content(frame)
    inside = page.frame_locator("iframe")
    inside.get_by_role("button", name="Next failure").click()
    expect(inside.locator("#details .title")).to_contain_text("ZeroDivisionError")


def test_themes(page):
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 27, 34)")


def test_at_opens_on_the_path_of_that_input(open_report):
    page = open_report("explore", "shop.py::share", "--at", "total=119", "--at", "people=4")
    expect(page.locator("#details")).to_contain_text("Its value there30")
    expect(page.locator("#details .witness")).to_have_text("total=119, people=4")


def test_at_says_that_an_input_is_excluded(open_report):
    page = open_report("explore", "shop.py::split", "--at", "total=-1", "--at", "people=4")
    expect(page.locator("#tree-notices")).to_contain_text("excludes total=-1, people=4")


def test_only_the_line_that_fails_is_red(open_report):
    page = open_report("explore", "shop.py::split")
    expect(page.locator("#source [data-state=failing]")).to_have_text(
        "return total // double(people)"
    )
    expect(page.locator("#outcomes .badge")).to_have_text(["1 failure", "1 raise", "1 return"])
    page.keyboard.press("n")
    expect(page.locator(".line.selected")).to_have_text("return total // double(people)")


def test_a_fold_counts_what_the_filter_leaves(page):
    label = "foldLabel(explorer.page.view.tree.vertices[0])"
    page.keyboard.press(" ")
    assert page.evaluate(label) == "▸ 3 paths, 1 failing"
    page.get_by_role("button", name="1 failure").click()
    assert page.evaluate(label) == "▸ 2 paths"


def test_a_search_covers_edges_and_inputs(page):
    for text in ["not (total > 100)", "people=0"]:
        page.fill("#search", text)
        expect(page.locator("#matches")).not_to_have_text("0 found")


def test_the_selected_node_survives_a_reload(page):
    page.click("[data-line='7']")
    page.reload()
    expect(page.locator("#details .title")).to_contain_text("return 0")


def test_the_tree_grows_in_the_order_of_the_search(open_report):
    page = open_report("explore", "shop.py::share", "--search=bfs")
    for steps, label in enumerate(["line 2", "line 3", "line 4", "failure", "line 5"], 1):
        page.keyboard.press("g" if steps == 1 else ".")
        expect(page.locator("#details .title .badge")).to_have_text(label)
        assert boxes_drawn(page) == steps


def test_concolic_runs_are_listed_in_order(open_report):
    page = open_report(
        "explore", "shop.py::share", "--mode=concolic", "--arg=total=5", "--arg=people=1"
    )
    expect(page.locator(".run")).to_contain_text(["total=5", "total=101", "ZeroDivisionError"])
    page.locator(".run").last.click()
    expect(page.locator("#details .title")).to_contain_text("ZeroDivisionError")


def test_the_keyboard_crosses_a_merge(cli, open_report):
    cli.write("f.py", "def f(b: bool):\n    n = 0\n    if b:\n        n = 1\n    return n\n")
    page = open_report("explore", "f.py", "--merge")
    for key in ["Down", "Down", "Right", "Down"]:
        page.keyboard.press(f"Arrow{key}")
    expect(page.locator("#details")).to_contain_text("merged into this one")


def test_a_large_tree_draws_only_what_is_in_view(cli, open_report):
    cli.write("wide.py", WIDE)
    page = open_report("explore", "wide.py")
    assert page.evaluate("explorer.page.view.tree.data.nodes.length") > 10_000
    assert len(shown(page)) < 20
    page.get_by_role("button", name="Unfold all").click()
    assert page.evaluate("explorer.page.view.layout.shown.length") > 10_000
    assert 0 < boxes_drawn(page) < 5000
    page.keyboard.press("Home")
    assert 0 < boxes_drawn(page) < 100
    assert page.evaluate(
        """explorer.page.view.layout.rows.every((row) =>
            row.every((vertex, at) => at === 0 || vertex.x - row[at - 1].x >= BOX.width))"""
    )
