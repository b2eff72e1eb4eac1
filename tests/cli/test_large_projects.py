"""What serves all functions of a package is not charged to the first that needs it."""

import json


def verdicts(cli, *words):
    output = cli.run("check", *words, "--format=json").stdout
    return {each["function"]: each["verdict"] for each in json.loads(output)["results"]}


def test_the_effects_of_a_package_are_read_outside_the_timeout(cli):
    method = "    def step{0}(self, other):\n        self.log.append(other.step{1}(self))\n"
    body = "".join(method.format(n, n // 2) for n in range(12_000))
    cli.write("shop/big.py", "class Big:\n" + body)
    cli.write(
        "shop/__init__.py",
        """
        from . import big
        RATES = [1]
        def share(n: int):
            return RATES[0] // n
        """,
    )
    assert verdicts(cli, "shop/__init__.py", "--timeout=0.3") == {"share": "bug"}


def test_each_module_that_an_annotation_imports_is_heeded(cli):
    cli.write("shop/__init__.py", "")
    cli.write("shop/tags.py", "class Tag:\n    def __init__(self): self.size = 1\n")
    cli.write(
        "shop/boxes.py",
        """
        class Box:
            def __init__(self): self.size = 1
        class Empty(Box):
            def __init__(self): self.size = 0
        """,
    )
    cli.write(
        "shop/use.py",
        """
        from __future__ import annotations
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            from .boxes import Box
            from .tags import Tag
        def ratio(tag: Tag, box: Box):
            return tag.size // box.size
        """,
    )
    assert verdicts(cli, "shop/use.py") == {"ratio": "bug"}
