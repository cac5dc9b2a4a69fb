"""Counts what `simulate` reports of a flight besides its score."""

from collections.abc import Sequence

from game.scenes.flight.flight import Flight
from game.world.flight.events import SHOT_DOWN, Event

HIT_NAMES: dict[object, str] = {
    "balloon": "structure",
    "drone": "plane",
    "flak": "shell",
    "rocket": "missile",
    "bomb": "missile",
}


class Tally:
    def __init__(self, player: int = 0, players: int = 1) -> None:
        self._player, self._players = player, players
        # What the player's plane struck, in order.
        self.hits: list[object] = []
        self.crashes = self._kills = self._computer_crashes = 0

    def follow(self, events: Sequence[Event]) -> None:
        for event in events:
            is_player = event.flyer == self._player
            self._kills += is_player and event.kind == "kill"
            if event.kind in ("crash", "graze") and is_player:
                # The shot that brought it down is listed already.
                self.hits += [HIT_NAMES.get(event.what, event.what)] * (event.what not in SHOT_DOWN)
                self.crashes += event.kind == "crash"
            elif event.kind == "hit" and event.what == "plane" and event.subject == self._player:
                self.hits.append(HIT_NAMES.get(event.weapon, event.weapon))
            elif event.kind == "crash" and event.what not in SHOT_DOWN:
                self._computer_crashes += event.flyer >= self._players

    def report(self, flight: Flight) -> dict[str, object]:
        return {
            "flyers": len(flight.world.flyers),
            "computer_crashes": self._computer_crashes,
            **self.own_report(flight),
        }

    def own_report(self, flight: Flight) -> dict[str, object]:
        mode = flight.modes[self._player]
        return {"hits": self.hits.copy(), "kills": self._kills, **mode.report()}
