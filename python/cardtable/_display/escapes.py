"""Shows the characters in users' text that would steer a terminal."""

import re

# Control characters other than a tab and the line ends, and those that turn the direction of writing.
STEERING = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]|\r(?!\n)")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def escaped(text: str) -> str:
    """Keeps tabs and line ends."""
    # Nearly all text is printable, and this test is far quicker than the search.
    if text.replace("\n", "").isprintable():
        return text
    return STEERING.sub(lambda found: ascii(found[0])[1:-1], text)


def without_controls(text: str) -> str:
    """For text that is read again, in which white space and marks of direction must keep their meaning."""
    return _CONTROLS.sub(lambda found: escaped(found[0]), text)


def on_one_line(thing: object) -> str:
    return escaped(str(thing)).replace("\n", "\\n").replace("\r", "\\r")
