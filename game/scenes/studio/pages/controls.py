"""Rows that several pages have."""

from collections.abc import Callable, Sequence

from game.geometry.mesh import Rgb
from game.i18n import N_
from game.scenes.rows import Row, Span, slider
from game.scenes.studio.editor import Address, Editor

COLOURS = {
    "#ffffff": N_("White"),
    "#fff0d8": N_("Warm white"),
    "#ffc84a": N_("Gold"),
    "#ff7a2e": N_("Orange"),
    "#e8303a": N_("Red"),
    "#f050c8": N_("Magenta"),
    "#8a60ff": N_("Violet"),
    "#3c78ff": N_("Blue"),
    "#b0c0ff": N_("Pale blue"),
    "#38d8e8": N_("Cyan"),
    "#48c878": N_("Green"),
    "#404450": N_("Slate"),
}
SHARE = Span(0, 1, step=0.05)
POSITION = Span(-8, 8, step=0.25)
MOVES = (N_("Move X"), N_("Move Y"), N_("Move Z"))
CHANNELS = (N_("Red"), N_("Green"), N_("Blue"))


def vector(editor: Editor, at: Address, labels: Sequence[str], span: Span, hint: str) -> list[Row]:
    return [
        slider(label, span, *editor.field(*at, index), hint=hint)
        for index, label in enumerate(labels)
    ]


def channels(get: Callable[[], Rgb], put: Callable[[Rgb, int], object], hint: str) -> list[Row]:
    """`put` also takes the channel that changed."""

    def row(channel: int) -> Row:
        def put_one(value: float) -> None:
            # Rounded, or the others would drift as they go to and from their colour code.
            red, green, blue = (value if n == channel else round(get()[n], 2) for n in range(3))
            put((red, green, blue), channel)

        return slider(
            CHANNELS[channel], SHARE, lambda: round(get()[channel], 2), put_one, hint=hint
        )

    return [row(channel) for channel in range(3)]
