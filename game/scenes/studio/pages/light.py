"""A light's Look and Transform pages."""

from game.i18n import N_, NC_
from game.scenes.rows import Row, Span, choice, slider, toggle
from game.scenes.studio import optics
from game.scenes.studio.editor import Editor
from game.scenes.studio.pages.controls import COLOURS, MOVES, POSITION, vector
from game.scenes.studio.recipe import Lamp, LightKind

LIGHT_KINDS: dict[LightKind, str] = {
    "point": N_("Point"),
    "directional": N_("Directional"),
    "spot": N_("Spot"),
    "area": N_("Area"),
}
FALLOFFS = (
    (N_("k₁ constant"), Span(0.1, 3, step=0.1)),
    (N_("k₂ linear"), Span(0, 1, step=0.02)),
    (N_("k₃ square"), Span(0, 0.5, step=0.01)),
)
AIMS = (N_("Aim X"), N_("Aim Y"), N_("Aim Z"))
SIDES = (N_("Width"), N_("Height"))


def switch(editor: Editor) -> Row:
    hint = N_("Switch the others off to see one light alone")
    return toggle(NC_("switch", "Power"), *editor.field(*editor.picked, "on"), hint)


def rows(editor: Editor, lamp: Lamp) -> list[Row]:
    field, at, switches = editor.field, editor.picked, editor.recipe.switches
    kinds = N_("A bulb, a far sun, a cone of light, or a glowing panel")
    found = [switch(editor), choice(N_("Kind"), LIGHT_KINDS, *field(*at, "kind"), kinds)]
    if not lamp.on:
        return found
    found += (
        choice(
            N_("Colour"),
            COLOURS,
            *field(*at, "colour"),
            N_("The colour of its diffuse light. The RGB page has any other"),
        ),
        choice(
            N_("Highlight"),
            dict[str | None, str]([(None, N_("The same")), *COLOURS.items()]),
            *field(*at, "specular_colour"),
            N_("The colour of its specular light"),
        ),
        slider(
            N_("Strength"),
            Span(0, 5, step=0.1),
            *field(*at, "strength"),
            hint=N_("Multiplies its ambient, diffuse and specular"),
        ),
    )
    if optics.has_shadows(switches):
        hint = N_("A shadow keeps this light's ambient, and loses the rest")
        found.append(toggle(N_("Shadows"), *field(*at, "shadows"), hint))
    if optics.weakens(lamp, switches):
        hint = N_("It weakens as 1 / (k₁ + k₂d + k₃d²). At the blue rings, half is left")
        found += (
            slider(label, span, *field(*at, "attenuation", index), hint=hint)
            for index, (label, span) in enumerate(FALLOFFS)
        )
    if lamp.kind == "spot":
        found += (
            slider(
                NC_("angle", "Cone"),
                Span(2, 90, step=2),
                *field(*at, "cone_deg"),
                "{:.0f}°",
                N_("A spot gives no light beyond this angle"),
            ),
            slider(
                N_("Exponent"),
                Span(0, 128, step=2),
                *field(*at, "exponent"),
                hint=N_("Gathers a spot's light toward its middle"),
            ),
        )
    if lamp.kind == "area":
        hint = N_("A larger panel gives softer shadows and a wider highlight")
        found += vector(editor, (*at, "size"), SIDES, Span(0.2, 6, step=0.2), hint)
    return found


def placing_rows(editor: Editor, lamp: Lamp) -> list[Row]:
    at = editor.picked
    found = vector(editor, (*at, "at"), MOVES, POSITION, N_("Where the light is"))
    if lamp.kind != "point":
        found += vector(editor, (*at, "aim"), AIMS, POSITION, N_("It shines toward here"))
    return found
