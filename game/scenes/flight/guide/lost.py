"""Notices that a player is lost, shows the way, and puts them back on the course."""

import math

from pyglm import glm

from game.i18n import _
from game.scenes.flight.guide.bearings import Bearing, bearing_of
from game.scenes.flight.modes.mode import Mode, start_speed_mps
from game.scenes.readouts import Advice, Marker, Readouts
from game.scenes.scene import Cue
from game.world.controls import STEP_S
from game.world.flight.track import STEPS_PER_SAMPLE

STEPS_PER_LOOK = 5 * STEPS_PER_SAMPLE
TAKEN_BACK_AFTER_S = 8
# The cosine of the angle within which a plane is heading for a place.
HEADING_FOR = 0.7
# A plane is put back only when no other is this near the place.
ROOM_M = 60


class LostWatch:
    def __init__(self, mode: Mode) -> None:
        self._mode = mode
        self._bearing: Bearing | None = None
        self._start_afresh()

    def follow(self) -> list[Cue]:
        """After each step."""
        mode = self._mode
        if mode.world.steps % STEPS_PER_LOOK:
            return []
        is_flying = mode.flyer.is_alive and mode.outcome == "running"
        before, self._bearing = self._bearing, bearing_of(mode) if is_flying else None
        if not (self._bearing and before and before.leg == self._bearing.leg):
            self._start_afresh()
        was_lost = self.is_lost
        if self._bearing:
            self._look(self._bearing)
        return [Cue("miss", strength=0.5)] if self.is_lost and not was_lost else []

    @property
    def is_due_back(self) -> bool:
        """Only just after a sample of the recording, so that a replay shows a clean cut."""
        if not (self.is_lost and self._bearing) or self._mode.world.steps % STEPS_PER_SAMPLE:
            return False
        return self.is_asked or (self._bearing.is_insistent and self._lost_s >= TAKEN_BACK_AFTER_S)

    @property
    def needs_restart(self) -> bool:
        """A landing has nothing to keep."""
        return bool(self._bearing and not self._bearing.way_back)

    def take_back(self) -> bool:
        """Gives whether there was room. Health, boost, arms and fuel are not refilled."""
        assert self._bearing and self._bearing.way_back
        mode, flyer = self._mode, self._mode.flyer
        place, way = self._bearing.way_back(self._on_course)
        others = (each for each in mode.world.flyers if each.is_alive and each is not flyer)
        if any(glm.distance(each.position, place) <= ROOM_M for each in others):
            return False
        kept = flyer.health, flyer.boost_left, flyer.stores, flyer.burnt_s
        mode.world.relaunch(flyer, place, way * start_speed_mps(mode.venue, flyer.aircraft))
        flyer.health, flyer.boost_left, flyer.stores, flyer.burnt_s = kept
        self._start_afresh()
        return True

    def describe(self, readouts: Readouts) -> None:
        if not (self.is_lost and (bearing := self._bearing)):
            return
        offer = _("{words}, or press {proceed} to be put back")
        if bearing.is_past:
            offer = _("{words}. Press {proceed} to be put back")
        text = offer.format(words=_(bearing.words), proceed="{proceed}")
        readouts.advice, readouts.status = Advice(_("OFF COURSE"), text, tone="alert"), ""
        if bearing.is_insistent:
            left_s = max(1, math.ceil(TAKEN_BACK_AFTER_S - self._lost_s))
            aside = _("Put back in {seconds} s").format(seconds=left_s)
            share = self._lost_s / TAKEN_BACK_AFTER_S
            readouts.advice = readouts.advice._replace(share=share, aside=aside)
        if not any(marker.is_goal for marker in readouts.markers):
            readouts.markers = [*readouts.markers, Marker(bearing.place, "", is_goal=True)]

    def _start_afresh(self) -> None:
        self.is_lost = self.is_asked = False
        self._nearest_m, self._lost_s = math.inf, 0.0
        self._on_course = glm.dvec3(self._mode.flyer.position)

    def _look(self, bearing: Bearing) -> None:
        flyer = self._mode.flyer
        offset = bearing.place - flyer.position
        off_m = glm.length(offset) if bearing.off_m is None else bearing.off_m
        if off_m < max(self._nearest_m, bearing.within_m) and not bearing.is_past:
            self._lost_s, self._on_course = 0, glm.dvec3(flyer.position)
        self._nearest_m = min(self._nearest_m, off_m)
        is_astray = off_m > max(self._nearest_m + bearing.slack_m, bearing.within_m)
        closing = glm.dot(offset, flyer.velocity) / (
            glm.length(offset) * glm.length(flyer.velocity) + 1e-9
        )
        if bearing.is_past:
            # A ring counts only from the front, so one who turns round for it is still lost.
            self.is_lost |= is_astray
        else:
            self.is_lost = is_astray and closing < HEADING_FOR
        self._lost_s += STEPS_PER_LOOK * STEP_S * self.is_lost
        self.is_asked &= self.is_lost
