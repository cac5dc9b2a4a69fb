"""Gives each key one name, whatever the keyboard's layout and the modifiers that are held.

A key with a Latin letter on it is that letter, as the manual says. Digits, the number pad and
the keys of other alphabets are named after their place on a US keyboard.
"""

import string

# Names are pyglet's. The apostrophe is left out, because Hebrew layouts have it in place of W.
BY_LABEL = {
    **{letter: letter.upper() for letter in string.ascii_lowercase},
    **{digit: f"_{digit}" for digit in string.digits},
    "-": "MINUS",
    "=": "EQUAL",
    "[": "BRACKETLEFT",
    "]": "BRACKETRIGHT",
    ";": "SEMICOLON",
    "`": "GRAVE",
    "\\": "BACKSLASH",
    ",": "COMMA",
    ".": "PERIOD",
    "/": "SLASH",
}
MAIN_BLOCK = BY_LABEL | {"'": "APOSTROPHE"}
NUMBER_PAD = {digit: f"NUM_{digit}" for digit in string.digits}


def _places(runs: dict[int, str], names: dict[str, str]) -> dict[int, str]:
    """From runs of keys with consecutive codes, each given by its first code."""
    return {
        first + offset: names[label]
        for first, labels in runs.items()
        for offset, label in enumerate(labels)
    }


# Scan code set 1, which Windows reports. Linux's evdev numbers these keys the same way.
PC_PLACES = _places(
    {0x02: "1234567890-=", 0x10: "qwertyuiop[]", 0x1E: "asdfghjkl;'`", 0x2B: "\\zxcvbnm,./"},
    MAIN_BLOCK,
) | _places({0x47: "789", 0x4B: "456", 0x4F: "1230"}, NUMBER_PAD)
# macOS's virtual key codes.
MAC_PLACES = _places(
    {0x00: "asdfhgzxcv", 0x0B: "bqweryt123465=97-80]ou[ip", 0x25: "lj'k;\\,/nm.", 0x32: "`"},
    MAIN_BLOCK,
) | _places({0x52: "01234567", 0x5B: "89"}, NUMBER_PAD)
NAMES = frozenset(PC_PLACES.values())


def key_name(place: str, label: str) -> str:
    """`place` is the key's name on a US keyboard, and `label` what it types with no modifier."""
    is_digit = place.removeprefix("NUM").removeprefix("_").isdigit()
    return place if is_digit else BY_LABEL.get(label.lower(), place)
