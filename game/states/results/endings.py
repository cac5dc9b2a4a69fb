"""Stores a run as it ends, or as it is broken off."""

from game.input.scheme import Scheme
from game.loading.loaded import Loaded
from game.states.menus.logbook import note_flight
from game.states.results.results import Results
from game.states.results.top_ten_results import TopTenResults, enter_run
from game.states.results.two_results import TwoResults
from game.states.state import Game, State


def keep_finished(game: Game, flight: State, loaded: Loaded, scheme: Scheme) -> Results:
    """Gives the screen that is to come up over the `flight`. Making that stores the run."""
    alone = TopTenResults if loaded.board else Results
    screen = TwoResults if loaded.scene.player_count > 1 else alone
    results = screen(game, flight, loaded, scheme, loaded.scene.result())
    note_flight(game, loaded)
    return results


def keep_broken_off(game: Game, loaded: Loaded) -> None:
    """An endless run counts as if it had crashed there. Any other has earned nothing yet."""
    scene = loaded.scene
    if loaded.board and not scene.replaying and (result := scene.result()).outcome == "running":
        enter_run(game.top_ten, loaded, result)
