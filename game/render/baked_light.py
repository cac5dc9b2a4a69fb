"""The light that the ground is baked in, which follows the sky's."""

import math

from game.frame import Sky

# Ground is baked again by the time that the sun has moved this far, or a light has changed by this
# share. Tiles that differ by no more show no seam.
STEP_DEG, STEP_SHARE = 1.0, 0.06
# While the sun stands, a change of light may be a flash of lightning, so it is followed slowly.
SHARE_PER_S, SHARE_PER_DEG = 0.03, 0.3
DIMMEST = 1e-3

Lights = tuple[float, ...]


def _lights_of(sky: Sky) -> Lights:
    return (*sky.sunlight, *sky.skylight, *sky.groundlight)


def _on_level_ground(lights: Lights, sky: Sky) -> float:
    return max(sum(lights[:3]) * max(sky.sun[1], 0) + sum(lights[3:6]), DIMMEST)


class BakedLight:
    def __init__(self, sky: Sky) -> None:
        self._sun, self._had_shadows = sky.sun, sky.casts_shadows
        # The sun's, the sky's and the ground's, each as red, green and blue.
        self.lights = self._wanted = _lights_of(sky)
        # Makes up, on the screen, for what the baked light lags behind the sky's.
        self.gain = 1.0

    def follow(self, sky: Sky, elapsed_s: float, at_once: bool) -> float:
        """Gives how much the light has changed, in steps."""
        last_wanted, self._wanted = self._wanted, _lights_of(sky)
        wanted = self._wanted
        # While time stands still there is no lightning, so a change is the player's choice.
        at_once |= not elapsed_s and wanted != last_wanted
        if wanted == self.lights and sky.sun == self._sun:
            self.gain = 1
            return 0
        turn_deg, self._sun = math.degrees(math.dist(sky.sun, self._sun)), sky.sun
        if turn_deg > 90 and not (sky.casts_shadows or self._had_shadows):
            # The Moon has taken over in the twilight, which changes nothing on the ground.
            turn_deg = 0
        self._had_shadows = sky.casts_shadows
        brightest = max(*self.lights, DIMMEST)
        share = max(abs(a - b) for a, b in zip(wanted, self.lights, strict=True)) / brightest
        most = elapsed_s * SHARE_PER_S + turn_deg * SHARE_PER_DEG
        if at_once or turn_deg >= STEP_DEG or share <= most:
            self.lights = wanted
        else:
            pairs = zip(self.lights, wanted, strict=True)
            self.lights, share = tuple(a + (b - a) * most / share for a, b in pairs), most
        # The screen shows about the square root of the light.
        self.gain = math.sqrt(_on_level_ground(wanted, sky) / _on_level_ground(self.lights, sky))
        return max(turn_deg / STEP_DEG, share / STEP_SHARE)
