"""The RGB page: each term of a material or a light, as red, green and blue."""

from functools import partial

from game.geometry.mesh import Rgb
from game.i18n import N_
from game.scenes.rows import Row
from game.scenes.studio import optics
from game.scenes.studio.editor import Editor
from game.scenes.studio.optics import Term
from game.scenes.studio.pages import light
from game.scenes.studio.pages.controls import channels
from game.scenes.studio.pages.material import SHARES
from game.scenes.studio.recipe import Lamp, Thing

MULTIPLIED = N_("The light's and the material's are multiplied, channel by channel")
ADDED = N_("This is added, even with no light at all")


def rows(editor: Editor, thing: Thing | Lamp) -> list[Row]:
    is_lamp, switches = isinstance(thing, Lamp), editor.recipe.switches
    at = editor.picked if is_lamp else (*editor.picked, "material")

    def get(term: Term) -> Rgb:
        now = editor.get(at)
        return optics.lamp_term(now, term) if is_lamp else optics.material_term(now, term, switches)

    def put(term: Term, value: Rgb, channel: int) -> None:
        if is_lamp:
            changed: object = optics.with_lamp_term(editor.get(at), term, value)
        else:
            changed = optics.with_material_term(editor.get(at), term, value, switches)
        editor.put(at, changed, (term, channel))

    found = [light.switch(editor)] if is_lamp else []
    if isinstance(thing, Lamp) and not thing.on:
        return found
    for term in optics.LAMP_KEYS if is_lamp else optics.MATERIAL_TERMS:
        found.append(Row(SHARES[term][0]))
        if getattr(switches, f"{term}_term"):
            hint = ADDED if term == "emission" else MULTIPLIED
            found += channels(partial(get, term), partial(put, term), hint)
        else:
            switch_on = partial(editor.put, ("switches", f"{term}_term"), True)
            hint = N_("This term is off on the Terms page")
            found.append(Row(N_("Switch it on"), switch_on, hint=hint))
    return found
