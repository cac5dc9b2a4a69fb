"""The rows that a scene adds to the pause menu."""

from functools import partial

from game.i18n import N_
from game.input.scheme import Scheme
from game.scenes.rows import Row
from game.scenes.scene import Scene, SidePanel
from game.states.paused.overlays import MoreActions
from game.states.paused.photo import Photo
from game.states.paused.side_panel import SidePanelScreen
from game.states.state import Game, State


def scene_rows(
    game: Game, running: State, scene: Scene, scheme: Scheme, own: list[Row]
) -> list[Row]:
    """Each of the running state's `own` rows resumes it first."""

    def resume_and_press(row: Row) -> None:
        while game.states[-1] is not running:
            game.pop()
        assert row.press
        row.press()

    def resuming(rows: list[Row]) -> list[Row]:
        return [Row(row.label, partial(resume_and_press, row)) for row in rows]

    rows = [*resuming([*scene.guide_rows(), *own]), *scene.sky_rows()]
    if scene.HAS_PHOTO_MODE:
        rows.append(Row(N_("Photo mode"), lambda: game.push(Photo(game, running, scene))))
    if game.devices.on_gamepad() and (more := resuming(_buttonless(scene, scheme))):
        rows.append(Row(N_("More"), lambda: game.push(MoreActions(game, running, more))))
    return rows


def panel_rows(game: Game, running: State, panels: list[SidePanel]) -> list[Row]:
    def show(panel: SidePanel) -> None:
        game.push(SidePanelScreen(game, running, panel))

    return [Row(panel.title, partial(show, panel)) for panel in panels]


def _buttonless(scene: Scene, scheme: Scheme) -> list[Row]:
    """A flight's actions that have only a key."""
    reached = {*scheme.buttons.values(), "restart", "edit"}
    return [
        Row(each.label, scene.actions[each.action])
        for each in scheme.keymap.bindings
        if scene.PILOTED and each.action in scene.actions and each.action not in reached
    ]
