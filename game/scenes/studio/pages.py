"""The pages of the studio's panel."""

from game.frame import Filter
from game.i18n import N_
from game.scenes.rows import Row, Span, choice, slider, toggle
from game.scenes.studio.editor import Editor
from game.scenes.studio.recipe import Lamp, LightKind, MaterialRecipe, PathName, TextureName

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
PRESETS = {
    MaterialRecipe(): N_("Plain"),
    MaterialRecipe(colour="#e8303a", specular=0.8, shininess=60): N_("Plastic"),
    MaterialRecipe(
        colour="#ffc84a", diffuse=0.5, specular=1, specular_colour="#ffc84a", shininess=14
    ): N_("Gold"),
    MaterialRecipe(colour="#404450", specular=0.05, shininess=4): N_("Rubber"),
    MaterialRecipe(colour="#38d8e8", specular=1, shininess=110, opacity=0.45): N_("Glass"),
    MaterialRecipe(colour="#48c878", specular=0.6, shininess=30, texture="marble"): N_("Jade"),
    MaterialRecipe(colour="#f050c8", diffuse=0.3, emission=0.9): N_("Neon"),
}
SHARE = Span(0, 1, step=0.05)
POSITION = Span(-8, 8, step=0.25)
SCALE = Span(0.1, 4, step=0.1)
ANGLE_DEG = Span(-180, 180, step=5)
SHADINGS = {
    "auto": N_("By quality"),
    "wireframe": N_("Wireframe"),
    "flat": N_("Flat"),
    "vertex": N_("Per vertex"),
    "pixel": N_("Per pixel"),
}
FOGS = {
    "none": N_("None"),
    "linear": N_("1 − d·z"),
    "exp": N_("exp(−d·z)"),
    "exp2": N_("exp(−(d·z)²)"),
}
FILTERS: dict[Filter, str] = {
    "nearest": N_("Nearest"),
    "linear": N_("Linear"),
    "nearest_mipmap_nearest": N_("Near, Mip Near"),
    "linear_mipmap_nearest": N_("Lin, Mip Near"),
    "nearest_mipmap_linear": N_("Near, Mip Lin"),
    "linear_mipmap_linear": N_("Lin, Mip Lin"),
}
TEXTURES: dict[TextureName, str] = {
    "none": N_("None"),
    "checks": N_("Checks"),
    "stripes": N_("Stripes"),
    "marble": N_("Marble"),
}
LIGHT_KINDS: dict[LightKind, str] = {
    "point": N_("Point"),
    "directional": N_("Directional"),
    "spot": N_("Spot"),
}
PATHS: dict[PathName, str] = {
    "still": N_("Still"),
    "circle": N_("Circle"),
    "eight": N_("Eight"),
    "spline": N_("Spline"),
    "turntable": N_("Turntable"),
}
# The labels of each vector's three rows, by its field in the recipe.
COMPONENTS = {
    "at": (N_("Move X"), N_("Move Y"), N_("Move Z")),
    "aim": (N_("Aim X"), N_("Aim Y"), N_("Aim Z")),
    "stretch": (N_("Scale X"), N_("Scale Y"), N_("Scale Z")),
    "turn_deg": (N_("Rotate X"), N_("Rotate Y"), N_("Rotate Z")),
    "axis": (N_("Axis X"), N_("Axis Y"), N_("Axis Z")),
    "shear": (N_("Shear X by Y"), N_("Shear X by Z"), N_("Shear Y by Z")),
    "mirror": (N_("Mirror in YZ"), N_("Mirror in XZ"), N_("Mirror in XY")),
}


def _vector(editor: Editor, name: str, span: Span, hint: str) -> list[Row]:
    return [
        slider(label, span, *editor.field(*editor.picked, name, index), hint=hint)
        for index, label in enumerate(COMPONENTS[name])
    ]


def look(editor: Editor) -> list[Row]:
    return _light(editor) if isinstance(editor.thing, Lamp) else _material(editor)


def _material(editor: Editor) -> list[Row]:
    field, at = editor.field, (*editor.picked, "material")
    return [
        choice(N_("Preset"), PRESETS, *field(*at), N_("Sets every value below")),
        choice(
            N_("Colour"),
            COLOURS,
            *field(*at, "colour"),
            N_("Tints the ambient, diffuse and emitted light"),
        ),
        slider(
            N_("Ambient"),
            SHARE,
            *field(*at, "ambient"),
            hint=N_("Light from everywhere, the same on every side"),
        ),
        slider(
            N_("Diffuse"),
            SHARE,
            *field(*at, "diffuse"),
            hint=N_("Brightest where the surface faces a light"),
        ),
        slider(
            N_("Specular"),
            SHARE,
            *field(*at, "specular"),
            hint=N_("The highlight, which moves with the eye"),
        ),
        choice(
            N_("Highlight"),
            COLOURS,
            *field(*at, "specular_colour"),
            N_("White on plastic, coloured on metal"),
        ),
        slider(
            N_("Shininess"),
            Span(2, 128, step=6),
            *field(*at, "shininess"),
            hint=N_("Higher makes the highlight smaller"),
        ),
        slider(
            N_("Emission"),
            SHARE,
            *field(*at, "emission"),
            hint=N_("Its own glow, which lights nothing else"),
        ),
        slider(
            N_("Opacity"),
            SHARE,
            *field(*at, "opacity"),
            hint=N_("Below 1 it is blended over what lies behind"),
        ),
        choice(
            N_("Texture"),
            TEXTURES,
            *field(*at, "texture"),
            N_("A picture that multiplies the colour"),
        ),
    ]


def _light(editor: Editor) -> list[Row]:
    field, at, falloff = editor.field, editor.picked, N_("It weakens as 1 / (k₁ + k₂d + k₃d²)")
    return [
        choice(
            N_("Kind"),
            LIGHT_KINDS,
            *field(*at, "kind"),
            N_("A bulb, a far sun, or a cone of light"),
        ),
        choice(N_("Colour"), COLOURS, *field(*at, "colour"), N_("The colour of its diffuse light")),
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
            hint=N_("Multiplies both colours"),
        ),
        slider(
            N_("k₁ constant"), Span(0.1, 3, step=0.1), *field(*at, "attenuation", 0), hint=falloff
        ),
        slider(N_("k₂ linear"), Span(0, 1, step=0.02), *field(*at, "attenuation", 1), hint=falloff),
        slider(
            N_("k₃ square"), Span(0, 0.5, step=0.01), *field(*at, "attenuation", 2), hint=falloff
        ),
        slider(
            N_("Cone"),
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
    ]


def transform(editor: Editor) -> list[Row]:
    field, at = editor.field, editor.picked
    rows = _vector(editor, "at", POSITION, N_("Translation is the matrix's last column"))
    if isinstance(editor.thing, Lamp):
        return rows + _vector(editor, "aim", POSITION, N_("A spot or a far sun shines toward here"))
    mirroring = N_("Negates a column, and the determinant")
    return [
        *rows,
        slider(
            N_("Scale"), SCALE, *field(*at, "size"), hint=N_("Multiplies the first three columns")
        ),
        *_vector(editor, "stretch", SCALE, N_("Multiplies one column")),
        *_vector(editor, "turn_deg", ANGLE_DEG, N_("About X first, then Y, then Z")),
        slider(
            N_("About axis"),
            ANGLE_DEG,
            *field(*at, "axis_deg"),
            hint=N_("A turn about the axis below"),
        ),
        *_vector(editor, "axis", Span(-1, 1, step=0.1), N_("Any direction can be an axis")),
        *(
            toggle(label, *field(*at, "mirror", index), mirroring)
            for index, label in enumerate(COMPONENTS["mirror"])
        ),
        *_vector(editor, "shear", Span(-2, 2, step=0.1), N_("Slides one axis along another")),
    ]


def motion(editor: Editor) -> list[Row]:
    field, at = editor.field, (*editor.picked, "motion")
    return [
        choice(
            N_("Path"),
            PATHS,
            *field(*at, "path"),
            N_("It moves around its own place"),
        ),
        slider(
            N_("Radius"),
            Span(0.25, 8, step=0.25),
            *field(*at, "radius"),
            hint=N_("The size of the path"),
        ),
        slider(
            N_("Period"),
            Span(1, 40, step=1),
            *field(*at, "period_s"),
            N_("{:.0f} s"),
            N_("The time for once round"),
        ),
    ]


def terms(editor: Editor) -> list[Row]:
    def switch(label: str, name: str, hint: str) -> Row:
        return toggle(label, *editor.field("switches", name), hint)

    return [
        switch(
            N_("Emission"),
            "emission_term",
            N_("colour = EMISSION + ambient + Σ attenuation × (diffuse + specular)"),
        ),
        switch(N_("Ambient"), "ambient_term", N_("The room's light times the material's ambient")),
        switch(N_("Diffuse"), "diffuse_term", N_("max(N·L, 0): how squarely the light falls")),
        switch(
            N_("Specular"),
            "specular_term",
            N_("max(N·H, 0) to the shininess. H is halfway from light to eye"),
        ),
        switch(
            N_("Attenuation"), "attenuation_term", N_("Off, a light is as strong far away as near")
        ),
        switch(
            N_("Tone mapping"),
            "tone_mapping",
            N_("Off, the sum goes to the screen as it is, and clips"),
        ),
        slider(
            N_("Room light"),
            Span(0, 1, step=0.02),
            *editor.field("switches", "ambient"),
            hint=N_("The global ambient"),
        ),
        choice(
            N_("Its colour"),
            COLOURS,
            *editor.field("switches", "ambient_colour"),
            N_("The global ambient"),
        ),
    ]


def switches(editor: Editor) -> list[Row]:
    field = editor.field
    views = {False: N_("Perspective"), True: N_("Orthographic")}
    return [
        choice(
            N_("View"),
            views,
            *field("switches", "orthographic"),
            N_("In perspective, far things are smaller"),
        ),
        choice(
            N_("Shading"),
            SHADINGS,
            *field("switches", "shading"),
            N_("Light for each face, each vertex or each pixel"),
        ),
        toggle(
            N_("Depth test"),
            *field("switches", "depth_test"),
            N_("Off, whatever is drawn last lies on top"),
        ),
        toggle(
            N_("Cull backs"),
            *field("switches", "cull_back_faces"),
            N_("Skips faces that look away. See it in wireframe"),
        ),
        choice(
            N_("Filter"),
            FILTERS,
            *field("switches", "filter"),
            N_("Nearest or linear between texels, and between mipmaps"),
        ),
        choice(
            N_("Fog"),
            FOGS,
            *field("switches", "fog"),
            N_("The share of a colour that is left at distance z"),
        ),
    ]
