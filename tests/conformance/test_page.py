from conformance import page


def test_the_list_of_what_is_modelled_is_current():
    current = page.PAGE.read_text(encoding="utf-8") == page.render()
    assert current, "in tests/, run `python -m conformance.page`"
