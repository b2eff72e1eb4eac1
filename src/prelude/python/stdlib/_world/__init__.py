"""The outside world of one path: what the program has learnt of it, and what it has changed.

Each fact is a recorded choice that is made when it is first needed. A run without choices meets an
empty world. No module here touches the host, but for the files that `shipped_kind` admits.
"""
