"""The pages of the studio's panel."""

from collections.abc import Iterable
from typing import get_args

from game.frame import Filter
from game.scenes.rows import Row, choice, slider, toggle
from game.scenes.studio.editor import Editor, Route
from game.scenes.studio.recipe import Lamp, LightKind, PathName, Surface, TextureName

COLOURS = {
    "#ffffff": "White",
    "#fff0d8": "Warm white",
    "#ffc84a": "Gold",
    "#ff7a2e": "Orange",
    "#e8303a": "Red",
    "#f050c8": "Magenta",
    "#8a60ff": "Violet",
    "#3c78ff": "Blue",
    "#b0c0ff": "Pale blue",
    "#38d8e8": "Cyan",
    "#48c878": "Green",
    "#404450": "Slate",
}
PRESETS = {
    Surface(): "Plain",
    Surface(colour="#e8303a", specular=0.8, shininess=60): "Plastic",
    Surface(
        colour="#ffc84a", diffuse=0.5, specular=1, specular_colour="#ffc84a", shininess=14
    ): "Gold",
    Surface(colour="#404450", specular=0.05, shininess=4): "Rubber",
    Surface(colour="#38d8e8", specular=1, shininess=110, opacity=0.45): "Glass",
    Surface(colour="#48c878", specular=0.6, shininess=30, texture="marble"): "Jade",
    Surface(colour="#f050c8", diffuse=0.3, emission=0.9): "Neon",
}
SHARE = (0, 1, 0.05)
SHADINGS = {
    "auto": "By quality",
    "wireframe": "Wireframe",
    "flat": "Flat",
    "vertex": "Per vertex",
    "pixel": "Per pixel",
}
FOGS = {"none": "None", "linear": "1 − d·z", "exp": "exp(−d·z)", "exp2": "exp(−(d·z)²)"}
FILTERS = {
    name: name.replace("_mipmap_", ", mip ")
    .replace("nearest", "near")
    .replace("linear", "lin")
    .title()
    if "_" in name
    else name.title()
    for name in get_args(Filter)
}


def _titled(names: Iterable[str]) -> dict[str, str]:
    return {name: name.title() for name in names}


def _xyz(
    editor: Editor, route: Route, label: str, span: tuple[float, float, float], hint: str
) -> list[Row]:
    return [
        slider(f"{label} {axis}", span, *editor.field(*route, n), hint=hint)
        for n, axis in enumerate("XYZ")
    ]


def look(editor: Editor) -> list[Row]:
    return _light(editor) if isinstance(editor.thing, Lamp) else _material(editor)


def _material(editor: Editor) -> list[Row]:
    field, at = editor.field, (*editor.picked, "material")
    return [
        choice("Preset", PRESETS, *field(*at), "Sets every value below"),
        choice(
            "Colour", COLOURS, *field(*at, "colour"), "Tints the ambient, diffuse and emitted light"
        ),
        slider(
            "Ambient",
            SHARE,
            *field(*at, "ambient"),
            hint="Light from everywhere, the same on every side",
        ),
        slider(
            "Diffuse",
            SHARE,
            *field(*at, "diffuse"),
            hint="Brightest where the surface faces a light",
        ),
        slider(
            "Specular",
            SHARE,
            *field(*at, "specular"),
            hint="The highlight, which moves with the eye",
        ),
        choice(
            "Highlight",
            COLOURS,
            *field(*at, "specular_colour"),
            "White on plastic, coloured on metal",
        ),
        slider(
            "Shininess",
            (2, 128, 6),
            *field(*at, "shininess"),
            hint="Higher makes the highlight smaller",
        ),
        slider(
            "Emission",
            SHARE,
            *field(*at, "emission"),
            hint="Its own glow, which lights nothing else",
        ),
        slider(
            "Opacity",
            SHARE,
            *field(*at, "opacity"),
            hint="Below 1 it is blended over what lies behind",
        ),
        choice(
            "Texture",
            _titled(get_args(TextureName)),
            *field(*at, "texture"),
            "A picture that multiplies the colour",
        ),
    ]


def _light(editor: Editor) -> list[Row]:
    field, at, falloff = editor.field, editor.picked, "It weakens as 1 / (k₁ + k₂d + k₃d²)"
    return [
        choice(
            "Kind",
            _titled(get_args(LightKind)),
            *field(*at, "kind"),
            "A bulb, a far sun, or a cone of light",
        ),
        choice("Colour", COLOURS, *field(*at, "colour"), "The colour of its diffuse light"),
        choice(
            "Highlight",
            dict[str | None, str]([(None, "The same"), *COLOURS.items()]),
            *field(*at, "specular_colour"),
            "The colour of its specular light",
        ),
        slider("Strength", (0, 5, 0.1), *field(*at, "strength"), hint="Multiplies both colours"),
        slider("k₁ constant", (0.1, 3, 0.1), *field(*at, "attenuation", 0), hint=falloff),
        slider("k₂ linear", (0, 1, 0.02), *field(*at, "attenuation", 1), hint=falloff),
        slider("k₃ square", (0, 0.5, 0.01), *field(*at, "attenuation", 2), hint=falloff),
        slider(
            "Cone",
            (2, 90, 2),
            *field(*at, "cone_deg"),
            "{:.0f}°",
            "A spot gives no light beyond this angle",
        ),
        slider(
            "Exponent",
            (0, 128, 2),
            *field(*at, "exponent"),
            hint="Gathers a spot's light toward its middle",
        ),
    ]


def transform(editor: Editor) -> list[Row]:
    field, at = editor.field, editor.picked
    rows = _xyz(
        editor, (*at, "at"), "Move", (-8, 8, 0.25), "Translation is the matrix's last column"
    )
    if isinstance(editor.thing, Lamp):
        return rows + _xyz(
            editor, (*at, "aim"), "Aim", (-8, 8, 0.25), "A spot or a far sun shines toward here"
        )
    turn = (-180, 180, 5)
    return [
        *rows,
        slider(
            "Scale", (0.1, 4, 0.1), *field(*at, "size"), hint="Multiplies the first three columns"
        ),
        *_xyz(editor, (*at, "stretch"), "Scale", (0.1, 4, 0.1), "Multiplies one column"),
        *_xyz(editor, (*at, "turn_deg"), "Rotate", turn, "About X first, then Y, then Z"),
        slider("About axis", turn, *field(*at, "axis_deg"), hint="A turn about the axis below"),
        *_xyz(editor, (*at, "axis"), "Axis", (-1, 1, 0.1), "Any direction can be an axis"),
        *(
            toggle(
                f"Mirror in {plane}",
                *field(*at, "mirror", n),
                "Negates a column, and the determinant",
            )
            for n, plane in enumerate(("YZ", "XZ", "XY"))
        ),
        *(
            slider(
                f"Shear {pair}",
                (-2, 2, 0.1),
                *field(*at, "shear", n),
                hint="Slides one axis along another",
            )
            for n, pair in enumerate(("X by Y", "X by Z", "Y by Z"))
        ),
    ]


def motion(editor: Editor) -> list[Row]:
    field, at = editor.field, (*editor.picked, "motion")
    return [
        choice(
            "Path",
            _titled(get_args(PathName)),
            *field(*at, "path"),
            "It moves around its own place",
        ),
        slider("Radius", (0.25, 8, 0.25), *field(*at, "radius"), hint="The size of the path"),
        slider(
            "Period", (1, 40, 1), *field(*at, "period_s"), "{:.0f} s", "The time for once round"
        ),
    ]


def terms(editor: Editor) -> list[Row]:
    def switch(label: str, name: str, hint: str) -> Row:
        return toggle(label, *editor.field("switches", name), hint)

    return [
        switch(
            "Emission",
            "emission_term",
            "colour = EMISSION + ambient + Σ attenuation × (diffuse + specular)",
        ),
        switch("Ambient", "ambient_term", "The room's light times the material's ambient"),
        switch("Diffuse", "diffuse_term", "max(N·L, 0): how squarely the light falls"),
        switch(
            "Specular",
            "specular_term",
            "max(N·H, 0) to the shininess. H is halfway from light to eye",
        ),
        switch("Attenuation", "attenuation_term", "Off, a light is as strong far away as near"),
        switch(
            "Tone mapping", "tone_mapping", "Off, the sum goes to the screen as it is, and clips"
        ),
        slider(
            "Room light",
            (0, 1, 0.02),
            *editor.field("switches", "ambient"),
            hint="The global ambient",
        ),
        choice(
            "Its colour", COLOURS, *editor.field("switches", "ambient_colour"), "The global ambient"
        ),
    ]


def switches(editor: Editor) -> list[Row]:
    field = editor.field
    views = {False: "Perspective", True: "Orthographic"}
    return [
        choice(
            "View",
            views,
            *field("switches", "orthographic"),
            "In perspective, far things are smaller",
        ),
        choice(
            "Shading",
            SHADINGS,
            *field("switches", "shading"),
            "Light for each face, each vertex or each pixel",
        ),
        toggle(
            "Depth test",
            *field("switches", "depth_test"),
            "Off, whatever is drawn last lies on top",
        ),
        toggle(
            "Cull backs",
            *field("switches", "cull_back_faces"),
            "Skips faces that look away. See it in wireframe",
        ),
        choice(
            "Filter",
            FILTERS,
            *field("switches", "filter"),
            "Nearest or linear between texels, and between mipmaps",
        ),
        choice(
            "Fog",
            FOGS,
            *field("switches", "fog"),
            "The share of a colour that is left at distance z",
        ),
    ]
