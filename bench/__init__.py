"""Measures everypath against other tools. Run `python -m bench --help` in the project's root."""
