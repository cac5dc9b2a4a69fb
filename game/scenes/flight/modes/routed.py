"""What the modes that follow a route share."""

from game.scenes.flight.modes.free import Free, Venue
from game.scenes.scene import Event
from game.world.controls import Controls
from game.world.course.follower import Follower
from game.world.plane.dynamics import Plane


class Routed(Free):
    AUTOPILOT_BOOSTS = True

    def __init__(self, venue: Venue, events: list[Event]) -> None:
        super().__init__(venue, events)
        self.follower = Follower(self.route, self.AUTOPILOT_BOOSTS)

    def engage_autopilot(self, plane: Plane) -> None:
        super().engage_autopilot(plane)
        self.follower.rejoin(plane.position)

    def autopilot(self, plane: Plane) -> Controls:
        if self.follower.is_done or self.outcome != "running":
            return super().autopilot(plane)
        return self.follower.controls(plane)
