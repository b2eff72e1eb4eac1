#: check rounded_in_text --timeout 0.5 => unknown|bug
#: check rounded_for_a_decimal --timeout 0.5 => unknown|bug
#: check grouped_digits --timeout 0.5 => unknown|bug
#: check reason_of_a_refusal => bug IndexError
#: check scheme_of_a_response --timeout 0.5 => unknown|bug
#: check writable_by_all --timeout 0.5 => unknown|bug
#: check owned_by_root --timeout 0.5 => unknown|bug
#: check on_one_device --timeout 0.5 => unknown|bug
#: check read_only_file => bug IndexError
#: check readable_but_not_writable => bug AssertionError
#: check scope_of_an_address --timeout 0.5 => unknown|bug
#: check level_of_a_logger --timeout 0.5 => unknown|bug
#: check whole_seconds --timeout 0.5 => unknown|bug
#: check order_of_a_listing --timeout 0.5 => unknown|bug
"""Models in which one value stood for all that there can be."""

import logging
import os
import urllib.error
import urllib.request
from decimal import Decimal
from ipaddress import IPv6Address



def rounded_in_text(x: float):
    if 1234.991 < x < 1234.999:
        return 1 / (float(f"{x:.1f}") - 1235)


def rounded_for_a_decimal(x: float):
    if 999.991 < x < 999.999:
        assert Decimal(f"{x:.1f}") < 1000


def grouped_digits(x: float):
    if 1234.991 < x < 1234.999:
        return float(f"{x:,.2f}")


def reason_of_a_refusal():
    try:
        urllib.request.urlopen("http://a.example/")
    except urllib.error.HTTPError as error:
        if error.reason == "Not Found":
            return [][0]


def scheme_of_a_response():
    assert urllib.request.urlopen("http://a.example/").geturl().startswith("https:")


def writable_by_all():
    assert not os.stat("key").st_mode & 0o002


def owned_by_root():
    assert os.stat("key").st_uid != 0


def on_one_device():
    assert os.stat("key").st_dev == os.stat("/proc/version").st_dev


def read_only_file():
    open("key", "rb").close()
    try:
        open("key", "wb").close()
    except PermissionError:
        return [][0]


def readable_but_not_writable():
    if os.access("key", os.R_OK):
        assert os.access("key", os.W_OK)


def scope_of_an_address(address: IPv6Address):
    assert address.scope_id is None


def level_of_a_logger(logger: logging.Logger):
    assert not logger.isEnabledFor(logging.DEBUG)




def whole_seconds():
    assert os.stat("key").st_mtime_ns % 10**9 == 0


def order_of_a_listing():
    os.mkdir("made")
    for name in "abcdef":
        open(f"made/{name}", "wb").close()
    assert os.listdir("made") == list("abcdef")
