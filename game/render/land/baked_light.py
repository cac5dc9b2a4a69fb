"""The light that the ground is baked in, which follows the sky's."""

import math

from pyglm import glm

from game.frame import Land, Sky

# Ground is baked again by the time that the sun has moved this far, or a light has changed by this
# share. Tiles that differ by no more show no seam.
STEP_DEG, STEP_SHARE = 1.0, 0.06
# While the sun stands, a change of light may be a flash of lightning, so it is followed slowly.
SHARE_PER_S, SHARE_PER_DEG = 0.03, 0.3
DIMMEST = 1e-3
# The clouds' shade moves no farther than this in a step, or neighbouring tiles would show a seam.
SHADE_M_PER_STEP = 60
# As `shadow_slant` in weather.glsl has it.
LOWEST_SUN = 0.14

Lights = tuple[float, ...]


def _lights_of(sky: Sky) -> Lights:
    return (*sky.sunlight, *sky.skylight, *sky.groundlight, sky.overcast)


def _on_level_ground(lights: Lights, sky: Sky) -> float:
    return max(sum(lights[:3]) * max(sky.sun[1], 0) + sum(lights[3:6]), DIMMEST)


def steps_between(first: Sky, second: Sky) -> float:
    return BakedLight(first).follow(second, 0, at_once=True)


class BakedLight:
    def __init__(self, sky: Sky) -> None:
        self._sun, self._had_shadows = sky.sun, sky.casts_shadows
        # The sun's, the sky's and the ground's, each as red, green and blue, and then the overcast.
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
        brightest = max(*self.lights[:-1], DIMMEST)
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


class CloudShade:
    """The way from a place on the ground to the cloud that shades it, in the undrifted field."""

    def __init__(self, land: Land, sky: Sky, drift_m: glm.dvec3) -> None:
        # Not np.median, whose first call takes 20 ms to import masked arrays.
        bases_m = sorted(land.clouds[:, 1].tolist() or [0])
        self._height_m: float = bases_m[len(bases_m) // 2]
        self.shift_m = self._true_shift_m(sky, drift_m)

    def follow(self, sky: Sky, drift_m: glm.dvec3, steps: float, all_anew: bool) -> None:
        """It catches up in a jump when all ground is baked anew, and otherwise creeps."""
        behind_m = self._true_shift_m(sky, drift_m) - self.shift_m
        share = 1 if all_anew else steps * SHADE_M_PER_STEP / max(glm.length(behind_m), 1)
        self.shift_m += behind_m * min(share, 1)

    def _true_shift_m(self, sky: Sky, drift_m: glm.dvec3) -> glm.dvec2:
        east, up, south = sky.sun
        return glm.dvec2(east, south) * (self._height_m / max(up, LOWEST_SUN)) - drift_m.xz
