#: run kept_apart => return ('ab', 'abc', 'abcabc', {'ab': 1})
#: run written_often --timeout 20 => return 3600000
#: check branches => proved
"""Text grows in place only where nothing else holds it."""

import io


def kept_apart():
    text = "a"
    text += "b"
    table = {text: 1}
    before = text
    text += "c"
    middle = text[:]
    text += text
    return before, middle, text, table


def written_often():
    stream = io.StringIO()
    text = ""
    for _ in range(150_000):
        stream.write("hello world\n")
        text += "hello world\n"
    return len(stream.getvalue()) + len(text)


def branches(flag: bool):
    text = "a"
    text += "b"
    if flag:
        text += "c"
    else:
        text += "d"
    assert text in ("abc", "abd")
