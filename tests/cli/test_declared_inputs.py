"""`[tool.everypath.inputs]`."""

import pytest

SHOP = """
    def first(items):
        return items[0] if items else 0

    class Cart:
        def cost(self, count):
            return 1 // count
"""


def declare(cli, rows):
    cli.write("src/shop/cart.py", SHOP)
    cli.write("pyproject.toml", "[tool.everypath.inputs]\n" + rows)


@pytest.mark.parametrize("key", ["shop.cart.Cart.cost", "src/shop/cart.py::Cart.cost"])
def test_a_type_holds_for_its_function_unless_a_flag_gives_another(cli, key):
    declare(cli, f'"{key}" = {{ count = "bool" }}')
    _, cost = cli.json("check", "src", "--timeout=60")["results"]
    assert cost["findings"][0]["inputs"]["count"] == "False"
    (cost,) = cli.json("check", key, "--input=count:int", "--timeout=60")["results"]
    assert cost["findings"][0]["inputs"]["count"] == "0"


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ('"shop.cart.frist" = { items = "str" }', "there is no function `frist`"),
        ('"shop.cart.first" = { item = "str" }', "first has no parameter `item`"),
        ('shop.cart.first = { items = "str" }', "write each function as"),
        ('"shop.cart.first" = "str"', "write each function as"),
    ],
)
def test_a_slip_is_an_error_at_its_line(cli, rows, complaint):
    declare(cli, rows)
    done = cli.run("check", "src")
    assert done.returncode == 2
    assert done.stderr.startswith("pyproject.toml:2:")
    assert complaint in done.stderr


def test_a_file_that_is_gone_gets_a_warning(cli):
    declare(cli, '"till.total" = { items = "str" }')
    assert "till.total, which is in no file" in cli.run("check", "src", "--list").stderr
