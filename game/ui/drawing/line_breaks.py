"""Where a line may end: at a space, or beside a Chinese character if punctuation allows."""

from game.i18n import is_wide

NEVER_FIRST = ",.;:!?)，。、；：！？）》〉」』】”’…—·％%°℃～"  # noqa: RUF001
NEVER_LAST = "(（《〈「『【“‘"  # noqa: RUF001


def may_break(before: str, after: str) -> bool:
    """Whether a new line may start with `after`."""
    last, first = before.rstrip()[-1:], after[:1]
    if not last or not first.strip():
        return False
    if not (is_wide(last) or is_wide(first) or last in "”…" or first == "“"):
        return before[-1].isspace()
    # A figure stays with its unit.
    return first not in NEVER_FIRST and last not in NEVER_LAST and not last.isdigit()


def last_break(text: str, most: int) -> int:
    """Where the next line starts, if `most` letters fit. Only a word too long for it is split."""
    starts = range(most + (text[most : most + 1] == " "), 0, -1)
    return next((at for at in starts if may_break(text[:at], text[at:])), max(most, 1))
