"""The liveries that stars open. Each is a pattern, laid over any aircraft as a picture.

A pattern gives a colour for `out`, which runs from the fuselage's axis (0) to the wingtip (1), and
for `aft`, from the nose (0) to the tail (1).
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from game.frame import Part, Picture
from game.geometry.mesh import COLOUR, GLOSS, GLOW, UV, Array, Mesh, rgb
from game.i18n import N_
from game.world.grids import smoothstep
from game.world.plane.airframe import PlaneModel

PIXELS = 256
# The picture's last columns are white, for the parts that keep their own colour.
BLANK_PIXELS = 16
# Glass and bare metal are at least this glossy, and soot is at most this glossy.
BARE_GLOSS, SOOT_GLOSS = 1.5, 0.25


class Livery(NamedTuple):
    name: str
    pattern: Callable[[Array, Array], Array]
    gloss: float = 1
    glow: float = 0


def _layers(ground: str | Array, *coats: tuple[Array, str]) -> Array:
    """Each coat is where it covers, and its colour."""
    colours = np.array(rgb(ground)) if isinstance(ground, str) else ground
    for covers, colour in coats:
        colours = colours + (np.array(rgb(colour)) - colours) * covers[..., None]
    return colours


def _blend(share: Array, colours: Sequence[str]) -> Array:
    stops = np.linspace(0, 1, len(colours))
    channels = np.array([rgb(colour) for colour in colours]).T
    return np.stack([np.interp(share, stops, channel) for channel in channels], -1)


def _zigzag(phase: Array) -> Array:
    """From 1 down to 0 and back in each unit."""
    return np.asarray(np.abs(phase % 1 * 2 - 1))


def _chequers(out: Array, aft: Array) -> Array:
    squares = (np.floor(out * 8) + np.floor(aft * 18)) % 2
    is_flag = (out > 0.375) | (aft < 3 / 18)
    return _layers("#d3171e", (out > 0.33, "#f4f4f0"), (aft < 0.19, "#f4f4f0"),
                   (squares * is_flag, "#15161a"))  # fmt: skip


def _tiger(out: Array, aft: Array) -> Array:
    # Round the fuselage, and then across the wings.
    phase = np.where(out < 0.24, aft * 13, out * 8 - aft * 2.5) + 0.2 * np.sin(aft * 38 + out * 9)
    width = 0.3 + 0.22 * np.sin(aft * 21 + np.floor(phase) * 2.4)
    fur = _blend(out, ("#ff7a08", "#ff9412", "#ffd27a"))
    return _layers(fur, (_zigzag(phase - 0.5) < width, "#17110d"))


def _sunburst(out: Array, aft: Array) -> Array:
    rays = np.floor(np.arctan2(out, (aft - 0.3) * 2) * 7) % 2
    return _layers("#f7f3e6", (rays, "#1447c9"), (np.hypot(out, (aft - 0.3) * 2) < 0.36, "#ffc61a"))


def _splinter(out: Array, aft: Array) -> Array:
    cuts = (out * 2.6 + aft * 5.1, out * 3.7 - aft * 3.3 + 0.4, aft * 6.2 - out * 0.9 + 0.2)
    shards = np.floor(np.stack(cuts, -1)) @ (1, 3, 2) % 4
    return _layers("#eef3f6", (shards == 1, "#8fb2cc"), (shards == 2, "#27384d"),
                   (shards == 3, "#56789a"))  # fmt: skip


def _flames(out: Array, aft: Array) -> Array:
    tongues = _zigzag(out * 6 + 0.16 * np.sin(aft * 34)) ** 1.6
    heat = aft / (0.42 + 0.3 * out + 0.2 * tongues)
    fire = _blend(heat**2.5, ("#fff3a0", "#ffd21c", "#ff7a0a", "#e01b0c"))
    return _layers(fire, (heat > 1, "#131217"))


def _aurora(out: Array, aft: Array) -> Array:
    sweep = 0.55 * out + 0.5 * aft + 0.05 * np.sin(out * 19 + aft * 7)
    return _blend(sweep, ("#10124a", "#5a1fc4", "#e0309e", "#1f8ff0", "#16f0b4", "#d8ff6a"))


def _neon(out: Array, aft: Array) -> Array:
    chevrons = smoothstep(0.72, 0.8, _zigzag(aft * 7 - out * 2.6))
    return _layers("#0a0c1c", (chevrons, "#19f0ff"), (_zigzag(out * 1.08) > 0.86, "#ff2bd1"))


def _gold(out: Array, aft: Array) -> Array:
    leaf = _blend(_zigzag(aft * 1.5 + out * 0.6), ("#c98d14", "#ffcf45", "#ffe9a0"))
    bars = (np.abs(out - 0.72) < 0.05) | (np.abs(np.abs(out - 0.72) - 0.1) < 0.014)
    return _layers(leaf, (bars | (aft < 0.07), "#14110c"))


LIVERIES = {
    "chequers": Livery(N_("Chequered Flag"), _chequers),
    "tiger": Livery(N_("Tiger"), _tiger, gloss=0.6),
    "sunburst": Livery(N_("Sunburst"), _sunburst),
    "splinter": Livery(N_("Arctic Splinter"), _splinter, gloss=0.4),
    "flames": Livery(N_("Hot Rod"), _flames),
    "aurora": Livery(N_("Aurora"), _aurora, glow=0.15),
    "neon": Livery(N_("Neon"), _neon, glow=0.8),
    "gold": Livery(N_("Gold Leaf"), _gold, gloss=1.1, glow=0.1),
}


def swatch(name: str) -> Array:
    """The pattern as rows of RGB bytes, with the nose at the top and the axis on the left."""
    # Twice as fine and then averaged, for smooth edges.
    aft, out = np.meshgrid(*(np.linspace(0, 1, 2 * n) for n in (PIXELS, PIXELS - BLANK_PIXELS)),
                           indexing="ij")  # fmt: skip
    colours = LIVERIES[name].pattern(out, aft).reshape(PIXELS, 2, -1, 2, 3).mean((1, 3))
    return np.asarray((colours * 255).round().astype(np.uint8))


@cache
def _picture(name: str) -> Picture:
    pixels = np.full((PIXELS, PIXELS, 4), 255, np.uint8)
    pixels[:, :-BLANK_PIXELS, :3] = swatch(name)
    return Picture(pixels, wraps=(False, False))


def in_livery(model: PlaneModel, name: str) -> PlaneModel:
    """An imported model keeps its own paint, as does any plane if there is no such livery."""
    if name not in LIVERIES or model.aircraft.model:
        return model
    airframe = model.airframe
    parts = [Part(_mapped(part.mesh, LIVERIES[name]), (_picture(name),)) for part in airframe.parts]
    far = airframe.far and baked(Part(_mapped(airframe.far, LIVERIES[name]), (_picture(name),)))
    return model._replace(airframe=replace(airframe, parts=parts, far=far))


def baked(part: Part) -> Mesh:
    """With its picture's colours in its vertices, for where it is drawn without the picture."""
    pixels, vertices = part.pictures[0].pixels, part.mesh.vertices
    columns, rows = (vertices[:, UV].clip(0, 1) * (np.array(pixels.shape[1::-1]) - 1)).astype(int).T
    return part.mesh.filled(COLOUR, vertices[:, COLOUR] * pixels[rows, columns, :3] / 255)


def _mapped(mesh: Mesh, livery: Livery) -> Mesh:
    vertices, (x, y, z) = mesh.vertices.copy(), mesh.points.T
    gloss = vertices[:, GLOSS]
    is_paint = (gloss > SOOT_GLOSS) & (gloss < BARE_GLOSS) & (vertices[:, GLOW] == 0)
    out = np.hypot(x, y)
    # Short of the blank columns, so that no white bleeds onto the wingtips.
    u = out / out.max() * (1 - 1.5 * BLANK_PIXELS / PIXELS)
    places = np.stack([u, (z - z.min()) / max(np.ptp(z), 1e-6)], 1)
    vertices[:, UV] = np.where(is_paint[:, None], places, 1)
    vertices[is_paint, COLOUR] = 1
    vertices[is_paint, GLOSS], vertices[is_paint, GLOW] = livery.gloss, livery.glow
    return Mesh(vertices, mesh.triangles)
