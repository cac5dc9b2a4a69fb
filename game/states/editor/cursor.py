"""The pointer, or else the middle of the screen: what it points at, and what it carries."""

import time

from pyglm import glm

from game.scenes.editor.camera import ground_along, ray
from game.scenes.editor.edits import Change
from game.scenes.editor.things import Thing
from game.scenes.readouts import Spot
from game.states.editor.desk import Desk
from game.states.editor.tools import Tools
from game.states.state import Game
from game.ui.hud.editor_hud import Handles

# Laying a large level out again takes a while, so a drag then does it less often than each frame.
RESTS_PER_BUSY_S = 1.5


class Cursor:
    def __init__(self, game: Game, desk: Desk, tools: Tools) -> None:
        self._game, self._desk, self._tools = game, desk, tools
        self.handles = Handles()
        self._pointer: Spot | None = None
        self._is_covered = False
        # From the cursor to the foot of what is carried, on the screen.
        self._to_foot: Spot | None = None
        self._dragged_from: Spot | None = None
        self._carried_to: tuple[float, float] | None = None
        self._rest_s = 0.0
        self.pointed: Thing | None = None
        # Where the tool in hand would put its thing.
        self.target: glm.dvec3 | None = None

    @property
    def is_centred(self) -> bool:
        return self._pointer is None

    @property
    def spot(self) -> Spot:
        return self._pointer or (self._game.canvas.width / 2, self._game.canvas.height / 2)

    @property
    def is_carrying(self) -> bool:
        return self._to_foot is not None

    def point_at(self, spot: Spot | None, is_covered: bool = False) -> None:
        """With None it goes to the middle. It `is_covered` where it is over a menu."""
        self._pointer, self._is_covered = spot, is_covered
        self._aim()

    def ray(self, spot: Spot) -> glm.dvec3:
        width, height = self._game.canvas.width, self._game.canvas.height
        across, up = spot[0] / width * 2 - 1, 1 - spot[1] / height * 2
        return ray(self._desk.camera.view, across, up, width / height)

    def update(self, seconds: float) -> None:
        self._rest_s -= seconds
        if self.is_carrying and self._rest_s <= 0:
            started_at = time.perf_counter()
            self._carry()
            self._rest_s = (time.perf_counter() - started_at) * (1 + RESTS_PER_BUSY_S)
        self._aim()

    def click(self) -> bool:
        """Gives whether there was anything to do."""
        desk = self._desk
        if self.is_carrying:
            self.put_down()
        elif self.pointed:
            desk.selection = self.pointed.key
            self._game.sound("move")
        elif self.target is not None:
            self._game.sound("accept" if self._tools.place(self.target) else "miss")
        elif desk.selected:
            desk.selection = None
        else:
            return False
        return True

    def drag(self, start: Spot, spot: Spot) -> bool:
        """Gives whether it began on a thing."""
        if start != self._dragged_from:
            self._dragged_from = start
            self.point_at(start)
            self.pick_up()
        self._pointer = spot
        return self.is_carrying

    def pick_up(self) -> bool:
        if not (thing := self.pointed):
            return False
        desk, canvas, (x, y) = self._desk, self._game.canvas, self.spot
        foot = desk.camera.view.project(desk.preview.foot_of(thing), canvas.width / canvas.height)
        self._to_foot = (1 + foot.x) * canvas.width / 2 - x, (1 - foot.y) * canvas.height / 2 - y
        desk.selection, self._carried_to = thing.key, self._under_foot()
        desk.is_held = True
        return True

    def put_down(self) -> None:
        if self.is_carrying:
            self._carry()
            self._desk.draft.end_gesture()
        self._to_foot = self._dragged_from = None
        self._desk.is_held = False

    def _carry(self) -> None:
        """Only once the cursor has moved, so that picking a thing up does not shift it."""
        if (at_m := self._under_foot()) and at_m != self._carried_to:
            self._carried_to = at_m
            self._tools.change(Change(at_m), "carry")

    def _under_foot(self) -> tuple[float, float] | None:
        assert self._to_foot
        ground = self._ground_at((self.spot[0] + self._to_foot[0], self.spot[1] + self._to_foot[1]))
        return None if ground is None else (round(ground.x), round(ground.z))

    def _aim(self) -> None:
        is_free = not (self.is_carrying or self._is_covered)
        shown = self.handles.at(self.spot) if is_free else None
        # The markers were drawn for the level as it was a frame ago.
        things = self._desk.preview.things if shown else ()
        self.pointed = next((each for each in things if shown and each.key == shown.key), None)
        places = is_free and not self.pointed and self._desk.tool != "select"
        self.target = self._ground_at(self.spot) if places else None

    def _ground_at(self, spot: Spot) -> glm.dvec3 | None:
        desk = self._desk
        return ground_along(desk.preview.venue.terrain, desk.camera.view.eye, self.ray(spot))
