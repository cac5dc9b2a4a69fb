"""The plane's mesh, lofted from the outlines in its file."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Part
from game.geometry import shapes
from game.geometry.mesh import COLOUR, GLOSS, GLOW, JOINT, Array, Mesh, joined, rgb
from game.geometry.transforms import clamp
from game.world.plane.aircraft import Aircraft, Gear, Hull, Paint, Strut, Wing
from game.world.plane.tubes import rod

MAX_JOINTS = 10
# Joint 0 is the body, which never turns.
AT_REST = np.tile(np.array([0, 0, 0, 1, 1, 0, 0, 0], np.float32), (MAX_JOINTS, 1))
HULL_SIDES, FAR_HULL_SIDES = 14, 4
# Around a wing's rib: the share of the chord, and of the thickness.
NOSE_PROFILE = ((1, 0.6), (0.4, 1), (0.08, 0.55), (0, 0), (0.12, -0.5), (1, -0.6))
# A flap starts inside the wing, or the sky would show through the hinge as it turns.
FLAP_PROFILE = ((1, 0), (-0.12, 0.68), (-0.12, -0.68), (1, 0))
# Thicker than life, or from behind a far wing would fall between two rows of pixels.
FAR_PROFILE = ((1, 0), (0.35, 2.5), (0, 0), (0.35, -2.5), (1, 0))
# The radians that a right-hand surface turns per unit of each control, and its twin's.
DEFLECTIONS = {
    "aileron": ((0, -0.55, 0), (0, -0.55, 0)),
    "elevator": ((-0.5, -0.2, 0), (0.5, -0.2, 0)),
    "rudder": ((0, 0.15, 0.5), (0, 0.15, 0.5)),
}
TYRE_RADIUS_M = 0.33
# A bar thinner than this is a wire, whose roundness cannot be seen.
WIRE_RADIUS_M, WIRE_SIDES, STRUT_SIDES = 0.045, 4, 6
# The mean of the Kestrel's span and length.
USUAL_SIZE_M = 12.4


@dataclass(frozen=True, eq=False)
class Airframe:
    parts: Sequence[Part]
    wheels: Mesh
    shadow: Mesh
    hinges: Array
    deflections: Array
    wingtip: glm.dvec3
    nose: glm.dvec3
    # How far behind it the chase camera belongs, where 1 suits the Kestrel.
    chase_scale: float
    # A plainer mesh with no joints, for when it is far off. An imported model has none.
    far: Mesh | None = None

    def joints(self, elevator: float, aileron: float, rudder: float) -> Array:
        joints = self.hinges.copy()
        joints[:, 7] = self.deflections.dot((elevator, aileron, rudder))
        return joints


class PlaneModel(NamedTuple):
    aircraft: Aircraft
    airframe: Airframe


def build(aircraft: Aircraft) -> Airframe:
    hinges = AT_REST.copy()
    deflections = np.zeros((MAX_JOINTS, 3))
    parts = [part for hull in aircraft.hull for part in _twins(_hull(hull, aircraft), hull.x)]
    outline = [part for hull in aircraft.hull for part in _twins(_hull_outline(hull), hull.x)]
    parts += [part for strut in aircraft.strut for part in _struts(strut, aircraft)]
    joint = 1
    for wing in aircraft.wing:
        ribs, spread = np.array(wing.ribs), max(rib[0] for rib in wing.ribs)
        paints = [[paint] for paint in _paints(wing.paints, len(ribs) - 1, aircraft)]
        parts += _twins(_painted(_skin(wing, NOSE_PROFILE, 0, wing.hinge), paints), spread)
        outline += _twins(shapes.sheet(_skin(wing, ((0, 0), (1, 0)), 0, 1)), spread)
        flap, still, (root, tip) = _flap(wing, aircraft)
        parts += [twin for piece in still for twin in _twins(piece, spread)]
        for side, twin in enumerate(_twins(flap, spread)):
            if wing.moves and joint < MAX_JOINTS:
                mirror = np.array([-1 if side else 1, 1, 1])
                hinges[joint, :3] = root * mirror
                hinges[joint, 4:7] = (tip - root) * mirror / max(math.dist(tip, root), 1e-6)
                deflections[joint] = DEFLECTIONS[wing.moves][side]
                twin, joint = twin.filled(JOINT, joint), joint + 1
            parts.append(twin)
    return replace(
        around([Part(joined(parts).welded())], joined(outline), aircraft.gear),
        hinges=hinges,
        deflections=deflections,
        far=_far_mesh(aircraft),
    )


def _far_mesh(aircraft: Aircraft) -> Mesh:
    parts: list[Mesh] = []
    for hull in aircraft.hull:
        paints = [[paint] for paint in _paints(hull.paints, len(hull.sections) - 1, aircraft)]
        parts += _twins(_painted(_hull_skin(hull, FAR_HULL_SIDES), paints), hull.x)
    for wing in aircraft.wing:
        paints = [[paint] for paint in _paints(wing.paints, len(wing.ribs) - 1, aircraft)]
        spread = max(rib[0] for rib in wing.ribs)
        parts += _twins(_painted(_skin(wing, FAR_PROFILE, 0, 1), paints), spread)
    return joined(parts).welded()


def around(parts: Sequence[Part], shadow: Mesh, gear: Gear) -> Airframe:
    """An airframe with nothing that moves: these parts, with wheels and a wingtip."""
    points = np.concatenate([part.mesh.points for part in parts])
    wingtip = glm.dvec3(*points[(points @ (1, 0, 0.01)).argmax()])
    span_m, _, length_m = np.ptp(points, axis=0).tolist()
    return Airframe(
        parts,
        _wheels(gear),
        shadow,
        hinges=AT_REST,
        deflections=np.zeros((MAX_JOINTS, 3)),
        wingtip=wingtip,
        nose=glm.dvec3(0, *points[points[:, 2].argmin(), 1:]),
        chase_scale=clamp((span_m + length_m) / 2 / USUAL_SIZE_M, 0.4, 10),
    )


def _wheels(gear: Gear) -> Mesh:
    axle_m = gear.height_m - TYRE_RADIUS_M
    sides, half_width_m = (10, 0.14) if gear.fixed else (6, 0.22)
    tyre = shapes.cylinder(sides).transformed(glm.rotate(math.pi / 2, glm.dvec3(0, 0, 1)))
    tyre = tyre.placed((0, -axle_m, 0), (half_width_m, TYRE_RADIUS_M, TYRE_RADIUS_M))
    tyre = tyre.painted(0.1, gloss=0.2)
    if gear.fixed:
        legs = [rod((0, 0, z), (x, -axle_m, z), 0.06, STRUT_SIDES) for x, z in gear.wheels]
        tyres = [tyre.placed((right, 0, back)) for right, back in gear.wheels]
        return joined([joined(legs).painted(0.7), *tyres])
    strut = shapes.box().placed((0, -axle_m / 2, 0), (0.09, axle_m / 2, 0.09)).painted(0.85)
    leg = joined([tyre, strut])
    return joined(leg.placed((right, 0, back)) for right, back in gear.wheels)


def _flap(wing: Wing, aircraft: Aircraft) -> tuple[Mesh, list[Mesh], Array]:
    """What lies behind the hinge: the piece that moves, those that do not, and the hinge's ends."""
    skin, end = _skin(wing, FLAP_PROFILE, wing.hinge, 1), len(wing.ribs) - 1
    paints = [[paint] for paint in _paints(wing.flap_paints or wing.paints, end, aircraft)]
    first, last = wing.moving_ribs or (0, end)

    def piece(start: int, stop: int) -> Mesh:
        return _painted(skin[start : stop + 1], paints[start:stop])

    still = [piece(start, stop) for start, stop in ((0, first), (last, end)) if start < stop]
    return piece(first, last), still, _skin(wing, ((0, 0),), wing.hinge, 1)[[first, last], 0]


def _struts(strut: Strut, aircraft: Aircraft) -> Iterator[Mesh]:
    paint = aircraft.paint[strut.paint]
    sides = WIRE_SIDES if strut.radius_m < WIRE_RADIUS_M else STRUT_SIDES
    bars = joined(rod(*ends, strut.radius_m, sides) for ends in itertools.pairwise(strut.through))
    spread = max(abs(x) for x, _, _ in strut.through)
    return _twins(bars.painted(rgb(paint.colour), paint.gloss, paint.glow), spread)


def _twins(mesh: Mesh, x: float) -> Iterator[Mesh]:
    yield mesh
    if x:
        yield mesh.mirrored()


def _paints(names: Sequence[str], count: int, aircraft: Aircraft) -> list[Paint]:
    return [aircraft.paint[names[min(index, len(names) - 1)]] for index in range(count)]


def _painted(points: Array, paints: Sequence[Sequence[Paint]]) -> Mesh:
    """A smooth surface whose cells each have their own vertices, so that paint has sharp edges."""
    smooth = shapes.sheet(points)
    corners = smooth.triangles.reshape(-1, 6)[:, [0, 1, 2, 5]]
    vertices = smooth.vertices[corners].reshape(len(points) - 1, points.shape[1] - 1, 4, -1)
    values = np.array([[(*rgb(p.colour), p.gloss, p.glow) for p in row] for row in paints])
    vertices[..., COLOUR] = values[:, :, None, :3]
    vertices[..., GLOSS], vertices[..., GLOW] = values[..., 3:4], values[..., 4:]
    triangles = np.arange(0, corners.size, 4)[:, None] + (0, 1, 2, 0, 2, 3)
    return Mesh(vertices.reshape(corners.size, -1), triangles.reshape(-1, 3).astype(np.uint32))


def _hull_skin(hull: Hull, sides: int) -> Array:
    z, half_width, top, bottom = np.array(hull.sections).T[:, :, None]
    # From the keel round to the keel, where the seam is least seen.
    angle = np.linspace(0, math.tau, sides + 1)
    x = hull.x - half_width * np.sin(angle)
    y = (top + bottom) / 2 - (top - bottom) / 2 * np.cos(angle)
    return np.stack([x, y, z + 0 * x], -1)


def _hull(hull: Hull, aircraft: Aircraft) -> Mesh:
    stretches = len(hull.sections) - 1
    paints = [[paint] * HULL_SIDES for paint in _paints(hull.paints, stretches, aircraft)]
    plain = max(hull.paints, key=hull.paints.count)
    for row in paints:
        if row[0] == aircraft.paint[plain]:
            if hull.belly:
                row[:3] = row[-3:] = [aircraft.paint[hull.belly]] * 3
            if hull.side:
                row[3] = row[-4] = aircraft.paint[hull.side]
            if hull.stripe:
                row[HULL_SIDES // 2 - 1 : HULL_SIDES // 2 + 1] = [aircraft.paint[hull.stripe]] * 2
    return _painted(_hull_skin(hull, HULL_SIDES), paints)


def _hull_outline(hull: Hull) -> Mesh:
    z, half_width, _, _ = np.array(hull.sections).T[:, :, None]
    x = hull.x + half_width * (-1, 1)
    return shapes.sheet(np.stack([x, 0 * x, z + 0 * x], -1))


def _skin(wing: Wing, profile: Sequence[tuple[float, float]], start: float, end: float) -> Array:
    """The points of a profile laid over this part of each rib's chord."""
    x, y, z, chord = np.array(wing.ribs).T[:, :, None]
    along, thick = np.array(profile).T
    lean = math.atan2(y[-1, 0] - y[0, 0], x[-1, 0] - x[0, 0])
    bulge = thick * chord * wing.thickness / 2
    # The last rib is thin, which closes the tip.
    bulge[-1] *= 0.1
    aft = z + chord * (start + along * (end - start))
    return np.stack([x - bulge * math.sin(lean), y + bulge * math.cos(lean), aft], -1)
