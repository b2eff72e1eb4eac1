"""Holds everypath to the expectations in tests/programs, and its answers to CPython."""

import pytest

pytest.register_assert_rewrite("judge.commands")
