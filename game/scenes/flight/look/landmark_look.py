"""Chooses which pieces of the landmarks to draw, and in how much detail."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np
from pyglm import glm

from game.frame import Frame, Item, Light, Material, Sky
from game.geometry import transforms
from game.geometry.eye_cache import EyeCache
from game.geometry.mesh import Array, Rgb
from game.geometry.solids import Placement
from game.geometry.transforms import UP, xyz
from game.scenes.flight.look.draw_list import DrawList
from game.scenes.flight.look.lamp_look import LampLook
from game.scenes.flight.look.occlusion import SLACK_M, Hills
from game.world.landmarks.index import PieceIndex, shifted
from game.world.landmarks.landmark import Landmark, Piece
from game.world.landscape import Scenery
from game.world.sky.daylight import lamps_are_lit
from game.world.sky.weather import share_seen
from game.world.terrain.ground import Terrain

NO_HIGHLIGHTS: Rgb = (0, 0, 0)
# More than a plane gets, or white paint looks grey on its shady side.
SKYLIT: Rgb = (1.7, 1.6, 1.45)
# The share of the land's sunlight that falls on a piece, and that is left in a hill's shade.
SUNLIGHT, SUNLIGHT_IN_SHADE = 0.8, 0.25
SUNNED_AT_M = 70
# The pieces in reach are looked up again when the sun has moved this far, or after this time.
SLACK_RAD, SLACK_S = 0.02, 2
# Far off, even a train takes this long to move half a pixel, and is left where it was till then.
HOLDS_S_PER_M = 0.025 / 1000
# Half the width of a wire one metre in radius, however far away it is.
THINNEST_WIRE_RAD = 0.0014
NIGHT_DIMMING = 0.55
# A piece this near to the view may cast its shadow into it, or move into it.
CASTS_WITHIN_M = 40
# Shrunk toward the eye a thing looks the same, but the far, coarse ground cannot bury it.
DECAL_SHRINK = 0.985


@dataclass(slots=True)
class Sighted:
    piece: Piece
    # To its nearest copy.
    shift: glm.dvec3
    # These are as when it was sighted, unless it moves.
    placement: Placement
    sunshine: float
    is_far: bool
    wires: Array | None
    items: Sequence[Item] = ()
    # What the items were made for. The time is left out if the piece never changes.
    lit_by: Sequence[Light] = ()
    made_at_s: float | None = None


class LandmarkLook:
    def __init__(self, landmarks: Sequence[Landmark], terrain: Terrain, scenery: Scenery) -> None:
        pieces = [piece for landmark in landmarks for piece in landmark.pieces if piece.is_drawn]
        self._index = PieceIndex(pieces, terrain.span_m, _seen_within_m)
        self._hills = Hills(terrain, scenery)
        self._scenery = scenery
        self._sightings: EyeCache[list[Sighted]] = EyeCache(SLACK_M)
        self._lamps = LampLook(landmarks, terrain.span_m)

    def add_to(self, drawn: DrawList) -> None:
        frame, sight, time_s = drawn.frame, drawn.sight, drawn.world_time_s
        sky, whiteout = frame.sky or self._scenery.sky, frame.fog.whiteout
        # The hour can be changed while time stands still.
        moment = time_s // SLACK_S, glm.dvec3(*sky.sun) // SLACK_RAD
        for each in self._sightings.around(sight.eye, self._sight, frame, time_s, moment=moment):
            piece = each.piece
            away_m = sight.distance_m(each.placement.position, piece.radius_m + CASTS_WITHIN_M)
            if away_m - piece.radius_m > piece.seen_within_m:
                continue
            holds_s = (away_m - piece.radius_m) * HOLDS_S_PER_M
            is_current = each.made_at_s is None or 0 < time_s - each.made_at_s < holds_s
            if not (is_current and each.lit_by is frame.lights):
                self._renew(each, frame, sky, time_s)
            frame.items += each.items
            if each.wires is not None:
                drawn.lines.append(_in_cloud(each.wires, whiteout) if whiteout else each.wires)
        if lamps_are_lit(frame.sky):
            self._lamps.add_to(drawn)

    def _renew(self, sighted: Sighted, frame: Frame, sky: Sky, time_s: float) -> None:
        piece, is_far = sighted.piece, sighted.is_far
        if piece.motion:
            sighted.placement = placement = shifted(piece, sighted.shift, time_s)
            sighted.wires = _wires_of(piece, placement, is_far, frame)
            if not is_far:
                sighted.sunshine = self._sunshine(piece, placement.position)
        changes = piece.is_decal or piece.motion or piece.joints
        # Roads and decks are swept, and snow would slide off what turns.
        holds_snow = not (changes or piece.deck)
        lights = (sky.sunlight, frame.lights[0].diffuse, sighted.sunshine)
        paint = _material(*lights, bool(piece.picture), holds_snow)
        sighted.items = _items(piece, sighted.placement, paint, is_far, frame, time_s)
        sighted.lit_by, sighted.made_at_s = frame.lights, time_s if changes else None

    def _sight(self, eye: glm.dvec3, frame: Frame, time_s: float) -> list[Sighted]:
        """The pieces that may be seen from about here."""
        near = [(p, by, shifted(p, by, time_s)) for p, by in self._index.near(eye, SLACK_M, time_s)]
        spheres = [(*placement.position, piece.radius_m) for piece, _shift, placement in near]
        hidden = self._hills.hide(np.reshape(spheres, (-1, 4)), eye)
        pieces = []
        for piece, shift, placement in compress(near, ~hidden):
            away_m = glm.distance(placement.position, eye) - piece.radius_m
            is_far, sunshine = away_m > piece.detail_within_m, self._sunshine(piece, placement[0])
            wires = _wires_of(piece, placement, is_far, frame)
            pieces.append(Sighted(piece, shift, placement, sunshine, is_far, wires))
        return pieces

    def _sunshine(self, piece: Piece, position: glm.dvec3) -> float:
        return self._scenery.sunshine(position + UP * min(piece.radius_m / 2, SUNNED_AT_M))


def _items(
    piece: Piece,
    placement: Placement,
    material: Material,
    is_far: bool,
    frame: Frame,
    time_s: float,
) -> list[Item]:
    transform = transforms.pose(*placement)
    if piece.is_decal:
        transform = shrunk_toward(frame.view.eye, DECAL_SHRINK) * transform
    pictures = (piece.picture,) if piece.picture else ()
    body = (is_far and piece.far_mesh) or piece.mesh
    windows = piece.night_mesh if piece.night_mesh and lamps_are_lit(frame.sky) else None
    joints = piece.joints(time_s) if piece.joints else None
    return [
        Item(
            mesh,
            transform,
            material,
            joints,
            pictures=pictures,
            see_through=piece.see_through,
            casts_shadow=not (piece.is_decal or piece.see_through),
        )
        for mesh in (body, windows)
        if mesh and len(mesh.triangles)
    ]


def material_at(place: glm.dvec3, scenery: Scenery, frame: Frame) -> Material:
    sunlight = (frame.sky or scenery.sky).sunlight
    return _material(sunlight, frame.lights[0].diffuse, scenery.sunshine(place), False, False)


# Most pieces are in full sun or full shade, and so can share a material.
@lru_cache(64)
def _material(
    sunlight: Rgb, frames_sun: Rgb, sunshine: float, is_stone: bool, holds_snow: bool
) -> Material:
    """The frame's sun is dimmed by the shade that the plane is in, and each place has its own."""
    share = SUNLIGHT_IN_SHADE + (SUNLIGHT - SUNLIGHT_IN_SHADE) * sunshine
    more = glm.dvec3(*sunlight) * share - frames_sun
    return Material(
        ambient=SKYLIT,
        specular=NO_HIGHLIGHTS,
        more_sunlight=xyz(more),
        is_stone=is_stone,
        holds_snow=holds_snow,
    )


def shrunk_toward(eye: glm.dvec3, share: float) -> glm.dmat4:
    return glm.translate(glm.scale(glm.translate(eye), glm.dvec3(share)), -eye)


def _seen_within_m(piece: Piece) -> float:
    return piece.seen_within_m


def _wires_of(piece: Piece, placement: Placement, is_far: bool, frame: Frame) -> Array | None:
    """Lines are neither lit nor fogged, and fade when thinner than a pixel. This stands in."""
    rows = piece.far_wires if is_far else piece.wires
    if rows is None or not len(rows):
        return None
    wires: Array = rows + (*placement.position, 0, 0, 0, 0, 0)
    away_m = np.linalg.norm(wires[:, :3] - tuple(frame.view.eye), axis=1)
    wires[:, 3] = np.maximum(wires[:, 3], away_m * THINNEST_WIRE_RAD * np.sqrt(wires[:, 3]))
    wires[:, 4:] *= share_seen(frame.fog, float(away_m.mean()))
    wires[:, 4:7] *= 1 - NIGHT_DIMMING * (frame.sky.night if frame.sky else 0)
    return wires


def _in_cloud(wires: Array, whiteout: float) -> Array:
    return np.asarray(wires * ((1,) * 4 + (1 - whiteout,) * 4))
