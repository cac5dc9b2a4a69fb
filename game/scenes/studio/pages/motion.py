"""The Motion page."""

from game.i18n import N_
from game.scenes.rows import Row, Span, choice, slider
from game.scenes.studio.editor import Editor
from game.scenes.studio.recipe import Lamp, PathName, Thing

PATHS: dict[PathName, str] = {
    "still": N_("Still"),
    "circle": N_("Circle"),
    "eight": N_("Eight"),
    "spline": N_("Spline"),
    "turntable": N_("Turntable"),
}


def rows(editor: Editor, thing: Thing | Lamp) -> list[Row]:
    field, at, path = editor.field, (*editor.picked, "motion"), thing.motion.path
    paths = {p: name for p, name in PATHS.items() if p != "turntable" or isinstance(thing, Thing)}
    found = [choice(N_("Path"), paths, *field(*at, "path"), N_("It moves around its own place"))]
    if path not in ("still", "turntable"):
        span, hint = Span(0.25, 8, step=0.25), N_("The size of the path")
        found.append(slider(N_("Radius"), span, *field(*at, "radius"), hint=hint))
    if path != "still":
        span, hint = Span(1, 40, step=1), N_("The time for once round")
        found.append(slider(N_("Period"), span, *field(*at, "period_s"), N_("{:.0f} s"), hint))
    return found
