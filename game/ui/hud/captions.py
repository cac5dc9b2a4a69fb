"""A lesson's caption, with buttons that turn its pages."""

from collections.abc import Mapping
from functools import partial

from game.i18n import N_, _
from game.scenes.readouts import Caption
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.hud import markers

EDGE, PAD, WIDEST, HEAD, LEADING = 12, 16, 964, 32, 1.3
SIZE, SMALL_SIZE, SMALL_BELOW = 20, 15, 600
# From the right.
BUTTONS = ((1, "next caption", N_("Next ({key})")), (-1, "previous caption", N_("Back ({key})")))


def _text_size(width: float) -> int:
    return SMALL_SIZE if width < SMALL_BELOW else SIZE


def box_of(canvas: Canvas, caption: Caption, room: float, floor: float) -> markers.Box:
    """A low one stands on the `floor`, in the middle."""
    width, size = min(room, WIDEST), _text_size(room)
    lines = canvas.wrapped(caption.text, size, width - 2 * PAD)
    height = len(lines) * size * LEADING + HEAD + 14
    left, top = ((canvas.width - width) / 2, floor - height) if caption.is_low else (EDGE, EDGE)
    return markers.Box(left + width / 2, width / 2, top, top + height)


def draw_caption(
    canvas: Canvas, caption: Caption, keys: Mapping[str, str], box: markers.Box
) -> list[markers.ShownMarker]:
    left, width, top, bottom = box.centre - box.half_width, 2 * box.half_width, box.top, box.bottom
    height, size = bottom - top, _text_size(width)
    # The buttons are on the side that stays put, and so under the pointer from page to page.
    baseline, above_text = (bottom - 15, top + 8) if caption.is_low else (top + 23, top + HEAD)
    canvas.rect(left, top, width, height, theme.PANEL)
    canvas.rect(left, bottom - 3, width * caption.number / caption.pages, 3, theme.COOL)
    tone = theme.GOOD if caption.is_praise else theme.WHITE
    canvas.paragraph(caption.text, left + PAD, above_text + size, size, width - 2 * PAD, tone)
    canvas.text(f"{caption.number} / {caption.pages}", left + PAD, baseline, 15, theme.COOL)
    canvas.claimed.append((top, bottom + 6))
    right, buttons = left + width - PAD, []
    for way, action, label in BUTTONS:
        words = _(label).format(key=keys.get(action, ""))
        half = canvas.measure(words, 15) / 2 + 10
        if 1 <= caption.number + way <= caption.pages:
            fill = theme.faded(theme.ACCENT, 0.8) if way > 0 else theme.FAINT
            canvas.rect(right - 2 * half, baseline - 17, 2 * half, 24, fill)
            canvas.text(words, right - half, baseline, 15, align=CENTRE)
            press = partial(caption.turn, way)
            buttons.append(markers.button(press, (right - half, baseline - 5), half - 2))
        elif way > 0 and caption.pages > 1:
            canvas.text(_("The end"), right - half, baseline, 15, theme.GOOD, align=CENTRE)
        right -= 2 * half + 10
    return buttons
