"""What the studio writes on the screen: names, labels, figures and matrices."""

import colorsys
import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from pyglm import glm

from game.frame import View
from game.geometry.mesh import rgb, scaled
from game.geometry.projective import projected
from game.i18n import N_, _
from game.scenes.readouts import Card, Marker, MatrixChain, ShownMatrix
from game.scenes.studio import colour_models, guides, optics, placing, stack
from game.scenes.studio.editor import Address, Editor
from game.scenes.studio.pages.material import FACTORS
from game.scenes.studio.pages.transform import AXES, title_of
from game.scenes.studio.recipe import USUAL_BLEND, Lamp, ShapeName, Step, Switches, Thing
from game.scenes.studio.stack_editor import StackEditor

SHAPE_NAMES: dict[ShapeName, str] = {
    "sphere": N_("Sphere"),
    "box": N_("Box"),
    "cone": N_("Cone"),
    "torus": N_("Torus"),
    "aircraft": N_("Aircraft"),
    "model": N_("Model"),
    "rgb-cube": N_("RGB cube"),
    "colour-triangle": N_("Colour triangle"),
}
RANGES = ((N_("Half is left at"), 0.5), (N_("A tenth is left at"), 0.1))


def name_of(editor: Editor, address: Address) -> str:
    thing = editor.get(address)
    if not address:
        return _("Nothing")
    if isinstance(thing, Lamp):
        return _("Light {number}").format(number=int(address[1]) + 1)
    return _(thing.name or SHAPE_NAMES[thing.shape])


def shows_name(thing: Thing | Lamp, is_picked: bool) -> bool:
    """A colour model has labels enough."""
    if isinstance(thing, Lamp):
        return is_picked
    return bool(thing.name) or (is_picked and thing.shape not in colour_models.MESHES)


def card_of(editor: Editor, time_s: float) -> Card | None:
    thing, name = editor.thing, name_of(editor, editor.picked)
    if isinstance(thing, Lamp):
        return _range_card(name, thing, editor.recipe.switches)
    if thing is None:
        return None
    if thing.shape in colour_models.MESHES:
        return _colour_card(name, thing)
    if thing.material.blend != USUAL_BLEND:
        source, destination = (_(FACTORS[factor]) for factor in thing.material.blend)
        rows = [(_("Source ×"), source), (_("+ Destination ×"), destination)]
        return Card(_("{name}: blend").format(name=name), rows)
    return Card(
        _("{name}: matrix").format(name=name),
        [[f"{cell:z.2f}" for cell in row] for row in stack.rows_of(placing.matrix(thing, time_s))],
    )


def reflection_card(editor: Editor) -> Card | None:
    """The diffuse term of what is picked, with the first light that is on or the first object."""
    picked, recipe = editor.thing, editor.recipe
    lamps = [picked] if isinstance(picked, Lamp) else [each for each in recipe.light if each.on]
    things = [picked] if isinstance(picked, Thing) else recipe.object
    thing = next((each for each in things if each.shape not in colour_models.MESHES), None)
    if not (lamps and thing):
        return None
    light = scaled(optics.lamp_term(lamps[0], "diffuse"), lamps[0].on)
    surface = optics.material_term(thing.material, "diffuse", recipe.switches)
    lamp_name = name_of(editor, ("light", recipe.light.index(lamps[0])))
    rows = [
        (lamp_name, _figures(light)),
        (f"× {_(thing.name or SHAPE_NAMES[thing.shape])}", _figures(surface)),
        (_("= Given back"), _figures(a * b for a, b in zip(light, surface, strict=True))),
    ]
    return Card(_("Diffuse RGB"), rows)


def chain_of(
    thing: Thing, edits: StackEditor, time_s: float, press: Callable[[int, int, int], object]
) -> MatrixChain:
    """`press` takes the step, the row and the column that were clicked."""
    factors = [
        ShownMatrix(
            _long_title(index, step),
            stack.rows_of(stack.matrix_of(step)),
            stack.applied(index, edits.shown),
            is_chosen=index == edits.index,
            entry=edits.entry if index == edits.index else None,
            press=partial(press, index),
        )
        for index, step in enumerate(edits.steps)
    ]
    if thing.motion.path != "still":
        motion = placing.motion_matrix(thing, time_s, edits.shown)
        factors.append(ShownMatrix(_("Motion"), stack.rows_of(motion)))
    title = _("Product") if edits.count_shown == len(edits.steps) else _("Product so far")
    product = ShownMatrix(title, stack.rows_of(placing.matrix(thing, time_s, edits.shown)))
    is_between_steps = edits.count_shown % 1
    return MatrixChain(product, factors, int(edits.shown) if is_between_steps else edits.index)


def axis_labels(matrix: glm.dmat4, view: View) -> Iterator[Marker]:
    for end, name in zip(guides.own_axis_ends(matrix), AXES.values(), strict=True):
        yield _label(guides.in_front(end, view), f"{_(name)}′")
    for end, name in zip(guides.world_axis_ends(), AXES.values(), strict=True):
        yield _label(end, _(name))


def colour_labels(thing: Thing, matrix: glm.dmat4, view: View) -> Iterator[Marker]:
    chosen = rgb(thing.material.colour)
    point = projected(matrix, colour_models.point_of(thing.shape, chosen))
    yield Marker(guides.in_front(point, view), _figures(chosen))
    for corner, name in colour_models.CORNERS[thing.shape].items():
        yield _label(projected(matrix, colour_models.point_of(thing.shape, corner)), _(name))


def _label(place: glm.dvec3, text: str) -> Marker:
    return Marker(place, text, is_solid=True)


def _long_title(index: int, step: Step) -> str:
    if step.rotate_deg is None or step.axis not in AXES:
        return title_of(index, step)
    text = _("{number}. Rotate {angle:g}° about {axis}")
    return text.format(number=index + 1, angle=step.rotate_deg, axis=_(AXES[step.axis]))


def _figures(values: Iterable[float]) -> str:
    return "  ".join(f"{value:.2f}" for value in values)


def _range_card(name: str, lamp: Lamp, switches: Switches) -> Card:
    ranges = ((label, optics.range_of(lamp, switches, share)) for label, share in RANGES)
    rows = [(_(label), f"{reach:.1f}") for label, reach in ranges if math.isfinite(reach)]
    return Card(name, rows or [(_("Range"), _("No limit"))])


def _colour_card(name: str, thing: Thing) -> Card:
    colour = rgb(thing.material.colour)
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    rows = [
        (_("RGB"), _figures(colour)),
        (_("CMY"), _figures(1 - part for part in colour)),
        (_("HSV"), f"{hue * 360:.0f}°  {_figures((saturation, value))}"),
        (_("Shares of the sum"), _figures(colour_models.weights(colour))),
    ]
    return Card(name, rows)
