"""The panel that makes a free flight's land anew, smooth or fractal."""

import dataclasses
from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from game.i18n import N_, _
from game.loading.loaded import Loaded
from game.scenes.rows import Span, choice, slider
from game.scenes.scene import SidePanel
from game.states.reloading import Reloader
from game.world.recipes import DEEPEST, TerrainRecipe

GENERATORS = {"fractal": N_("Fractal"), "smooth": N_("Smooth")}
CONTROL_POINTS = {
    count: f"{count} × {count}"
    for count in get_args(get_type_hints(TerrainRecipe)["control_points"])
}
NOTES = {
    "fractal": N_("Each step of depth adds detail of half the size."),
    "smooth": N_("Smooth hills pass through a grid of random heights."),
}


def land_panels(loaded: Loaded, reloader: Reloader) -> list[SidePanel]:
    """There is none where the land bears on a score, or is not made from a recipe."""
    level = loaded.entry.level
    if level.scene != "flight" or loaded.scene.scoring or level.heightmap or loaded.entry.land:
        return []

    def terrain() -> TerrainRecipe:
        return reloader.wanted.level.terrain

    def change(**keys: Any) -> None:
        if (changed := replace(terrain(), **keys)) != terrain():
            entry = reloader.wanted
            reloader.reshape(
                dataclasses.replace(entry, level=replace(entry.level, terrain=changed))
            )

    def note() -> str:
        if reloader.fault:
            return reloader.fault
        if (share := reloader.progress) is not None:
            return _("Making the land: {share:.0%}").format(share=share)
        return _(NOTES[terrain().generator])

    kind = choice(
        N_("Kind"), GENERATORS, lambda: terrain().generator, lambda name: change(generator=name)
    )
    figures = {
        "fractal": slider(
            N_("Fractal depth"),
            Span(low=1, high=DEEPEST, step=1),
            lambda: terrain().depth,
            lambda depth: change(depth=round(depth)),
        ),
        "smooth": choice(
            N_("Smooth grid"),
            CONTROL_POINTS,
            lambda: terrain().control_points,
            lambda count: change(control_points=count),
        ),
    }
    return [SidePanel(N_("Land"), lambda: [kind, figures[terrain().generator]], note)]
