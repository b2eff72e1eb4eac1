"""One walk through a report in the system's Firefox. The other tests use Chromium."""

import shutil
import socket
from pathlib import Path

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture
def firefox(tmp_path):
    binary = shutil.which("firefox-esr")
    if not binary:
        pytest.skip("needs Firefox ESR")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    driver = Marionette(bin=binary, port=port, headless=True, gecko_log=str(tmp_path / "gecko.log"))
    try:
        driver.start_session()
        yield driver
    finally:
        driver.cleanup()


def wait_for_text(firefox, selector, text):
    script = "return document.querySelector(arguments[0])?.textContent ?? ''"
    Wait(firefox, timeout=60).until(lambda _: text in firefox.execute_script(script, [selector]))


def press(firefox, key):
    firefox.actions.sequence("key", "keyboard").send_keys(key).perform()


def test_from_the_overview_to_a_run_and_its_tree(cli, firefox):
    shutil.copy(EXAMPLES / "contracts.py", cli.folder)
    assert cli.run("check", "contracts.py", "--timeout=100", "-o", "report.html").returncode == 1
    firefox.navigate((cli.folder / "report.html").as_uri())
    wait_for_text(firefox, ".card", "median")
    firefox.find_element(By.CSS_SELECTOR, ".card").click()
    wait_for_text(firefox, ".step.failure", "postcondition")
    firefox.find_element(By.CSS_SELECTOR, ".copy").click()
    wait_for_text(firefox, ".copy", "Copied")
    press(firefox, "t")
    wait_for_text(firefox, "#details .title", "if a < b < c")
    press(firefox, Keys.ARROW_DOWN)
    firefox.refresh()
    wait_for_text(firefox, "#details .title", "return b")
    is_painted = """
        const canvas = document.getElementById("tree");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.indexOf(255) >= 0;
    """
    Wait(firefox, timeout=60).until(lambda _: firefox.execute_script(is_painted))
