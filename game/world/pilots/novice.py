"""A stand-in for a beginner, for tuning levels: late, on the keyboard, and shy of the boost."""

from collections import deque

from game.geometry.transforms import clamp
from game.world.controls import HANDS_OFF, STEP_S, Controls, stick_after_key
from game.world.pilots.autopilot import Autopilot
from game.world.pilots.follower import Technique
from game.world.pilots.lander import Touch
from game.world.pilots.pilot import Briefing
from game.world.pilots.skill import Skill

REACTION_S = 0.3
# No finger taps a key for less than this.
SHORTEST_TAP_S = 0.1
# Looking farther ahead is how a slow pilot keeps from overshooting.
TECHNIQUE = Technique(turn_ahead_s=1.7, climb_ahead_s=1.5, margin_m=10, throttle=0.8, boosts=False)
TOUCH = Touch(gain=0.55)
SKILL = Skill(
    reaction_s=0.1,
    aim_error_deg=3,
    alertness_s=1.2,
    hesitation_s=0.4,
    nerve=0.75,
    response=1.1,
    clearance_m=60,
    boosts=False,
)


class _KeyPair:
    """Taps two keys so that the stick is on average where it is wanted (delta-sigma)."""

    def __init__(self) -> None:
        self._stick = self._owed_s = self._held_s = 0.0
        self._key = 0

    def stick_for(self, wanted: float) -> float:
        self._owed_s = clamp(self._owed_s + (wanted - self._stick) * STEP_S, -0.1, 0.1)
        self._held_s += STEP_S
        urge = wanted + self._owed_s / SHORTEST_TAP_S
        key = (urge > 0.35) - (urge < -0.35)
        if key != self._key and self._held_s >= SHORTEST_TAP_S:
            self._key, self._held_s = key, 0
        self._stick = stick_after_key(self._stick, self._key)
        return self._stick


class Novice:
    def __init__(self, briefing: Briefing) -> None:
        self._judgement = Autopilot(briefing, TECHNIQUE, TOUCH, SKILL)
        self._on_the_way = deque([HANDS_OFF] * round(REACTION_S / STEP_S))
        self._pitch, self._roll = _KeyPair(), _KeyPair()

    def controls(self) -> Controls:
        self._on_the_way.append(self._judgement.controls())
        wanted = self._on_the_way.popleft()
        return Controls(
            pitch=self._pitch.stick_for(wanted.pitch),
            roll=self._roll.stick_for(wanted.roll),
            # The digit keys have nine steps.
            throttle=wanted.throttle and round(wanted.throttle * 9) / 9,
            brake=wanted.brake,
            fire=wanted.fire,
            missile=wanted.missile,
            rocket=wanted.rocket,
            flare=wanted.flare,
        )
