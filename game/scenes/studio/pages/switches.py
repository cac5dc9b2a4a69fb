"""The Terms and Switches pages, which are about the whole scene."""

from game.frame import Filter
from game.i18n import N_
from game.scenes.rows import Row, Span, choice, slider, toggle
from game.scenes.studio.editor import Editor
from game.scenes.studio.pages.controls import COLOURS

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


def terms(editor: Editor) -> list[Row]:
    def switch(label: str, name: str, hint: str) -> Row:
        return toggle(label, *editor.field("switches", name), hint)

    found = [
        switch(
            N_("Emission"),
            "emission_term",
            N_("colour = EMISSION + ambient + Σ attenuation × each light's terms"),
        ),
        switch(
            N_("Ambient"),
            "ambient_term",
            N_("The room's and the lights' ambient, times the material's"),
        ),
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
    ]
    if not editor.recipe.switches.ambient_term:
        return found
    return [
        *found,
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
    field, recipe = editor.field, editor.recipe
    views = {False: N_("Perspective"), True: N_("Orthographic")}
    found = [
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
            N_("Fog"),
            FOGS,
            *field("switches", "fog"),
            N_("The share of a colour that is left at distance z"),
        ),
    ]
    if recipe.light and recipe.switches.shading != "wireframe":
        hint = N_("Each light keeps a map of what is nearest to it")
        found.append(toggle(N_("Shadows"), *field("switches", "shadows"), hint))
    if recipe.light:
        hint = N_("Draws the cones of spots, and the picked light's range")
        found.append(toggle(N_("Light guides"), *field("switches", "light_guides"), hint))
    if any(thing.material.texture != "none" or thing.shape == "model" for thing in recipe.object):
        hint = N_("Nearest or linear between texels, and between mipmaps")
        found.append(choice(N_("Filter"), FILTERS, *field("switches", "filter"), hint))
    return found
