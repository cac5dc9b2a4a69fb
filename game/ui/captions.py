"""A lesson's caption, in the top left corner, with buttons that turn its pages."""

from collections.abc import Mapping
from functools import partial

from game.i18n import N_, _
from game.scenes.readouts import Caption
from game.ui import markers, theme
from game.ui.canvas import CENTRE, Canvas

EDGE, PAD, WIDEST, HEAD, LEADING = 12, 16, 964, 32, 1.3
SIZE, SMALL_SIZE, SMALL_BELOW = 20, 15, 600
# From the right.
BUTTONS = ((1, "next caption", N_("Next ({key})")), (-1, "previous caption", N_("Back ({key})")))


def draw_caption(
    canvas: Canvas, caption: Caption, keys: Mapping[str, str], room: float
) -> list[markers.ShownMarker]:
    width, size = min(room, WIDEST), SMALL_SIZE if room < SMALL_BELOW else SIZE
    lines = canvas.wrapped(caption.text, size, width - 2 * PAD)
    bottom = EDGE + len(lines) * size * LEADING + HEAD + 12
    canvas.rect(EDGE, EDGE, width, bottom - EDGE, theme.PANEL)
    canvas.rect(EDGE, bottom - 3, width * caption.number / caption.pages, 3, theme.COOL)
    tone = theme.GOOD if caption.is_praise else theme.WHITE
    canvas.paragraph(caption.text, EDGE + PAD, EDGE + HEAD + size, size, width - 2 * PAD, tone)
    # Above the text, so that the buttons stay under the pointer from page to page.
    baseline = EDGE + 23
    canvas.text(f"{caption.number} / {caption.pages}", EDGE + PAD, baseline, 15, theme.COOL)
    canvas.claimed.append((EDGE, bottom + 6))
    right, buttons = EDGE + width - PAD, []
    for way, action, label in BUTTONS:
        words = _(label).format(key=keys[action])
        half = canvas.measure(words, 15) / 2 + 10
        if 1 <= caption.number + way <= caption.pages:
            fill = theme.faded(theme.ACCENT, 0.8) if way > 0 else theme.FAINT
            canvas.rect(right - 2 * half, baseline - 17, 2 * half, 24, fill)
            canvas.text(words, right - half, baseline, 15, align=CENTRE)
            press = partial(caption.turn, way)
            buttons.append(markers.button(press, (right - half, baseline - 5), half - 2))
        right -= 2 * half + 10
    return buttons
