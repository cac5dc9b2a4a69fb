"""A flight for two players, each with half of the screen."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from pyglm import glm

from game.frame import Frame
from game.i18n import _
from game.scenes.flight import switches
from game.scenes.flight.flight import LiveFlight
from game.scenes.flight.player import player_view
from game.scenes.flight.player.player import Player
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.sound.hearing import TWO_PLAYERS_PANS
from game.scenes.flight.venue import Venue
from game.scenes.readouts import Banner, Marker, Readouts
from game.scenes.scene import PLAYER_NAMES, Cue, PlayerResult, Result, of_player
from game.scenes.scoring import points
from game.world.controls import HANDS_OFF, Controls
from game.world.plane.airframe import PlaneModel

TAG_RADIUS_M = 6


class SplitScene(FlightScene):
    player_count = 2
    # The row of digits is shared out like the other keys.
    OTHER_CONTROLS = ()

    def __init__(self, venue: Venue, models: Sequence[PlaneModel]) -> None:
        super().__init__(venue, models)
        for index, player in enumerate(self.players):
            self.actions[of_player(index, "camera")] = partial(switches.cycle_camera, self, player)
            self.actions[of_player(index, "autopilot")] = partial(
                switches.toggle_autopilot, self, player
            )

    @property
    def winner(self) -> int | None:
        """The one player who finished, or who did better. Two who fight side by side have none."""
        first, second = (player.flyer for player in self.players)
        if not (self.scoring and self.has_result) or (self.is_fight and first.team == second.team):
            return None
        ranks = [
            self.scoring.rank(mode.score) if mode.outcome == "finished" else math.inf
            for mode in self.flight.player_modes
        ]
        return None if ranks[0] == ranks[1] else ranks.index(min(ranks))

    def step(self, controls: Controls) -> None:
        self._step([controls, HANDS_OFF])

    def step_together(self, hands: Sequence[Controls]) -> None:
        self._step([*hands, HANDS_OFF][:2])

    def frame(self, alpha: float) -> Frame:
        if self.photo_camera:
            return super().frame(alpha)
        first, second = (player_view.frame_for(self, player, alpha) for player in self.players)
        first.beside = second
        return first

    def readouts(self) -> Readouts:
        return self.readouts_of(0)

    def readouts_of(self, player: int) -> Readouts:
        flight, readouts = self.flight, player_view.readouts_for(self, self.players[player])
        # A mission's tips are its orders, but the others speak of one player's keys and bests.
        readouts.tip = readouts.tip if self.is_fight else ""
        self._tag_other(readouts, player)
        if isinstance(flight, LiveFlight) and (left_s := flight.last_call_s):
            readouts.status = _("{seconds} s TO FINISH").format(seconds=math.ceil(left_s))
        if self.guide:
            self.guide.describe(readouts, player)
        return readouts

    def track(self, readouts: Readouts, player: int) -> bool:
        if is_kept := super().track(readouts, player):
            self._tag_other(readouts, player)
        return is_kept

    def ending(self, player: int) -> Banner | None:
        mode, winner = self.players[player].mode, self.winner
        if self.is_fight or not self.scoring:
            return super().ending(player)
        if mode.outcome == "running":
            return None
        score = self.scoring.shown(mode.score)
        if mode.outcome == "failed":
            return Banner(_("Out of time"))
        return Banner(_("Winner") if winner == player else _("Finished"), score)

    def result(self) -> Result:
        result, winner = super().result(), self.winner
        if self.replaying:
            return result
        modes = self.flight.player_modes
        reports = [
            {"outcome": mode.outcome, "score": mode.score, "crashes": tally.crashes}
            | tally.own_report(self.flight)
            for mode, tally in zip(modes, self.tallies, strict=True)
        ]
        extras = {"players": reports, "winner": None if winner is None else winner + 1}
        return replace(
            result,
            medal=None,
            extras={**result.extras, **extras},
            players=[self._result_of(player, is_winner=player == winner) for player in (0, 1)],
        )

    def _tag_other(self, readouts: Readouts, player: int) -> None:
        own, other = self.players[player].flyer, self.players[1 - player].flyer
        # Races and fights tag every plane themselves.
        is_tagged = self.is_fight or self.venue.level.mode == "race"
        if other.is_alive and own.is_alive and not is_tagged:
            place = self.terrain.nearest_copy(other.pose.position, own.position)
            metres = round(glm.distance(place, own.position), -1)
            away = _("{metres:.0f} m") if metres < 1000 else _("{km:.1f} km")
            text = f"{_(PLAYER_NAMES[1 - player])} · {away.format(metres=metres, km=metres / 1000)}"
            is_goal = not readouts.markers
            readouts.markers = [*readouts.markers, Marker(place, text, TAG_RADIUS_M, is_goal)]

    def _result_of(self, player: int, is_winner: bool) -> PlayerResult:
        mode = self.flight.player_modes[player]
        lost = (_("Planes lost"), f"{self.tallies[player].crashes}")
        earned = [
            (each.label, points(each.points))
            for each in mode.sources()
            if each.points and not each.most
        ]
        return PlayerResult(mode.outcome, mode.score, [lost, *mode.details(), *earned], is_winner)

    def tell(self, cues: Mapping[Player, Sequence[Cue]]) -> None:
        """Words say whom they are for. A sound comes from its player's side, or once for both."""
        sounds: dict[str, Cue] = {}
        for player, own in cues.items():
            index = player.flyer.index
            for cue in own:
                if cue.text:
                    text = _("{name}: {text}").format(name=_(PLAYER_NAMES[index]), text=cue.text)
                    topic = of_player(index, cue.topic) if cue.topic else ""
                    self.cues.append(cue._replace(text=text, topic=topic))
                else:
                    pan = 0 if cue.sound in sounds else TWO_PLAYERS_PANS[index]
                    sounds[cue.sound] = cue._replace(pan=pan)
        self.cues += sounds.values()
