"""An object's Look page."""

from msgspec.structs import replace

from game.frame import BlendFactor
from game.geometry.mesh import rgb
from game.i18n import N_
from game.scenes.rows import Row, Span, choice, slider
from game.scenes.studio import colour_models, optics
from game.scenes.studio.editor import Editor
from game.scenes.studio.pages.controls import COLOURS, SHARE, channels
from game.scenes.studio.recipe import USUAL_BLEND, MaterialRecipe, TextureName, Thing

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
TEXTURES: dict[TextureName, str] = {
    "none": N_("None"),
    "checks": N_("Checks"),
    "stripes": N_("Stripes"),
    "marble": N_("Marble"),
}
BLENDS: dict[tuple[BlendFactor, BlendFactor], str] = {
    USUAL_BLEND: N_("Normal"),
    ("src_alpha", "one"): N_("Additive"),
    ("dst_color", "zero"): N_("Multiply"),
    ("one", "one_minus_src_color"): N_("Screen"),
    ("one_minus_dst_color", "one_minus_src_color"): N_("Exclusion"),
}
FACTORS: dict[BlendFactor, str] = {
    "zero": N_("Zero"),
    "one": N_("One"),
    "src_alpha": N_("Alpha"),
    "one_minus_src_alpha": N_("1 − alpha"),
    "src_color": N_("Source"),
    "one_minus_src_color": N_("1 − source"),
    "dst_color": N_("Dest."),
    "one_minus_dst_color": N_("1 − dest."),
}
# The keys that give a term a colour apart from the shared one.
OWN_COLOURS = ("ambient_colour", "diffuse_colour", "emission_colour")
SHARES: dict[optics.Term, tuple[str, str]] = {
    "ambient": (N_("Ambient"), N_("Light from everywhere, the same on every side")),
    "diffuse": (N_("Diffuse"), N_("Brightest where the surface faces a light")),
    "emission": (N_("Emission"), N_("Its own glow, which lights nothing else")),
    "specular": (N_("Specular"), N_("The highlight, which moves with the eye")),
}


def rows(editor: Editor, thing: Thing) -> list[Row]:
    if thing.shape in colour_models.MESHES:
        return [*_chosen_colour(editor), *_blending(editor, thing.material)]
    field, at, switches = editor.field, (*editor.picked, "material"), editor.recipe.switches

    def tint(colour: str | None) -> None:
        plain = dict.fromkeys(OWN_COLOURS)
        editor.put(at, replace(editor.get(at), colour=colour, **plain), ("colour",))

    def shared_colour() -> str | None:
        now = editor.get(at)
        return None if any(getattr(now, key) for key in OWN_COLOURS) else str(now.colour)

    found = [
        choice(N_("Preset"), PRESETS, *field(*at), N_("Sets every value below")),
        choice(
            N_("Colour"),
            dict[str | None, str](COLOURS.items()),
            shared_colour,
            tint,
            N_("Tints ambient, diffuse and emission. The RGB page sets each"),
        ),
        *(
            slider(label, SHARE, *field(*at, term), hint=hint)
            for term, (label, hint) in SHARES.items()
            if getattr(switches, f"{term}_term")
        ),
    ]
    if thing.material.specular and switches.specular_term:
        found += (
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
        )
    hint = N_("A picture that multiplies the colour")
    found.append(choice(N_("Texture"), TEXTURES, *field(*at, "texture"), hint))
    return found + _blending(editor, thing.material)


def _chosen_colour(editor: Editor) -> list[Row]:
    at = (*editor.picked, "material", "colour")
    return channels(
        lambda: rgb(editor.get(at)),
        lambda colour, channel: editor.put(at, optics.colour_code(colour), (channel,)),
        N_("Every colour is one point. Move it, and see where it lies"),
    )


def _blending(editor: Editor, material: MaterialRecipe) -> list[Row]:
    field, at = editor.field, (*editor.picked, "material")
    found = [
        Row(N_("Blending")),
        choice(
            N_("Blend"),
            BLENDS,
            *field(*at, "blend"),
            N_("result = source × its factor + destination × its factor"),
        ),
        choice(
            N_("Source ×"),
            FACTORS,
            *field(*at, "blend", 0),
            N_("The source is the object's own colour"),
        ),
        choice(
            N_("Destination ×"),
            FACTORS,
            *field(*at, "blend", 1),
            N_("The destination is the colour that lies behind it"),
        ),
    ]
    if any("alpha" in factor for factor in material.blend):
        hint = N_("This is alpha. Below 1, what lies behind shows through")
        found.append(slider(N_("Opacity"), SHARE, *field(*at, "opacity"), hint=hint))
    return found
