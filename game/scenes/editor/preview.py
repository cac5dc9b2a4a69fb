"""A level as it is at its start, with all its rings and the line through them."""

from collections.abc import Sequence

import numpy as np
from pyglm import glm

from game.frame import Frame, Item, View
from game.geometry.mesh import Array
from game.geometry.sight import Sight
from game.scenes.editor.things import Thing, things_of
from game.scenes.flight.flight import Flight
from game.scenes.flight.look import props
from game.scenes.flight.look.course_look import hoop
from game.scenes.flight.look.stage import Stage
from game.scenes.flight.venue import Venue
from game.world.plane.airframe import PlaneModel

# Half a width in pixels, and a premultiplied colour.
COURSE_LINE, PLUMB_LINE = (-1.3, 0.8, 0.4, 0.1, 0.8), (-0.8, 0.6, 0.6, 0.6, 0.6)
RINGS_SEEN_WITHIN_RADII = 220


class Preview:
    def __init__(self, venue: Venue, models: Sequence[PlaneModel]) -> None:
        self.venue, self.flight = venue, Flight(venue, [model.aircraft for model in models])
        self.things = things_of(venue, self.flight)
        world = self.flight.world
        # The stage draws no ring that is passed, so all can be drawn here. Secrets stay hidden.
        world.flyers[0].rings_passed, world.secrets = len(world.rings), {}
        self.stage = Stage(venue, models)
        self.stage.show(world)
        self.rings = [
            Item(props.ring(False), hoop(ring.centre, ring.way, ring.radius_m))
            for ring in world.rings
        ]
        self._lines = self._guide_lines()

    def frame(self, view: View, selected: Thing | None) -> Frame:
        world = self.flight.world
        frame = self.stage.frame(view, 1, world.flyers[0], streaks=False)
        sight = Sight(view.eye, view.rotation, view.fov_deg)
        for ring, item in () if world.any_order else zip(world.rings, self.rings, strict=True):
            seen_within_m = ring.radius_m * RINGS_SEEN_WITHIN_RADII
            if sight.distance_m(ring.centre, ring.radius_m) < seen_within_m:
                is_selected = selected and selected.place == ring.centre
                frame.items.append(Item(props.ring(True), item.transform) if is_selected else item)
        frame.lines = np.concatenate([frame.lines, self._lines])
        return frame

    def foot_of(self, thing: Thing) -> glm.dvec3:
        x, _y, z = thing.place
        return glm.dvec3(x, self.venue.terrain.surface(x, z), z)

    def _guide_lines(self) -> Array:
        """The course, and a line down from all that is in the air."""
        level = self.venue.level
        is_flown = level.mode not in ("free", "combat") or level.mission.goal == "sneak"
        lines = [_line(self.venue.route.points, COURSE_LINE)] if is_flown else []
        for thing in self.things:
            if thing.height_m is not None:
                ends = (tuple(thing.place), tuple(self.foot_of(thing)))
                lines.append(_line(np.array(ends), PLUMB_LINE))
        return np.concatenate(lines)


def _line(points: Array, style: Sequence[float]) -> Array:
    """Its ends are doubled and clear, which parts it from the lines before and after."""
    rows = np.zeros((len(points) + 2, 8))
    rows[:, :3] = np.vstack([points[0], points, points[-1]])
    rows[1:-1, 3:] = style
    return rows
