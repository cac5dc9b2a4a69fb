"""A stand-in for a player who only holds the throttle and the boost down, for tuning medals."""

from game.world.controls import Controls
from game.world.pilots.autopilot import Autopilot


class FlatOut(Autopilot):
    def controls(self) -> Controls:
        wanted = super().controls()
        if self._world.airstrip and self._flyer.rings_passed == len(self._world.rings):
            return wanted
        return wanted._replace(throttle=1, boost=True, brake=False)
