"""Tells a scene what there is to beat: a ghost, the medal that is held, or the top ten."""

from game.loading.flight import show_ghost
from game.loading.loaded import Loaded
from game.states.state import Game
from game.storage.replays import Replay


def show_what_to_beat(game: Game, loaded: Loaded, their_run: Replay | None) -> None:
    scene = loaded.scene
    if board := loaded.board:
        # A ghost would not be in the same world for long, so the rivals are scores.
        scene.scores_to_beat = [run.score for run in game.top_ten.of(board)]
    elif (conditions := loaded.conditions) and scene.player_count == 1:
        bests = game.bests.of(loaded.entry)
        best = bests.under(conditions)
        scene.medal_held = best.medal if best else None
        if not scene.is_fight and (run := their_run or bests.ghost_for(conditions)):
            show_ghost(loaded, run)
