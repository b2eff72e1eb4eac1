"""The coverage-guided search: what leads it, and what it reports."""

HEADER = """\
def port_of(text: str) -> int:
    for line in text.split("\\n"):
        name, _, value = line.partition(":")
        if name.strip().lower() == "x-forwarded-port":
            return int(value)
    return 80
"""

ADDRESS = """\
class Address:
    def __init__(self, text: str) -> None:
        if not text.lower().startswith("mailto:") or text.count("@") != 1:
            raise ValueError(text)
        self._text = text

    def domain_initial(self) -> str:
        return self._text.split("@")[1][0]
"""


def finding_in(cli, source, function):
    cli.write("a.py", source)
    [result] = cli.json("check", f"a.py::{function}", "--timeout=5")["results"]
    return result["findings"][0]


def test_a_comparison_leads_to_a_keyword_and_the_input_is_shrunk(cli):
    finding = finding_in(cli, HEADER, "port_of")
    assert finding["found_by"] == "fuzzing"
    assert finding["inputs"]["text"].lower() == "'x-forwarded-port'"


def test_the_tests_of_a_constructor_lead_to_an_object_that_it_accepts(cli):
    finding = finding_in(cli, ADDRESS, "Address.domain_initial")
    assert finding["found_by"] == "fuzzing"
    assert finding["inputs"]["self"].lower() == "address(text='mailto:@')"


def test_two_runs_find_the_same(cli):
    assert finding_in(cli, HEADER, "port_of") == finding_in(cli, HEADER, "port_of")


def test_long_ints_count_as_the_work_that_they_are(cli):
    def effort(factor):
        cli.write("a.py", f"def f():\n    for _ in range(100):\n        x = {factor} * 3\n")
        [result] = cli.json("check", "a.py::f")["results"]
        return sum(result["stats"]["strategies"].values())

    assert effort("(1 << 1_000_000)") > 10 * effort("(1 << 100)")


def test_float_of_a_text_leads_to_the_numerals_that_are_words(cli):
    source = """\
def share(text: str) -> int:
    try:
        rate = float(text.split(":")[-1].strip().lower())
    except ValueError:
        return 0
    return 0 if rate < 0 or rate > 1 else round(rate)
"""
    finding = finding_in(cli, source, "share")
    assert (finding["found_by"], finding["inputs"]["text"].lower()) == ("fuzzing", "'nan'")
