"""The level that is open in the editor: its draft, how it looks, and what is selected."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from game.errors import PlayerError
from game.frame import View
from game.i18n import _
from game.loading import unwatched
from game.loading import venue as venues
from game.loading.land import make_land
from game.loading.previews import Previews
from game.scenes.editor.camera import RovingCamera
from game.scenes.editor.edits import Edit
from game.scenes.editor.preview import Preview
from game.scenes.editor.things import Family, Thing
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.scenes.scoring import MedalsRecipe
from game.states.reloading import FileWatch
from game.states.state import Game
from game.storage.conditions import rules_digest
from game.storage.level_files import levels
from game.storage.level_files.drafts import Draft, Written
from game.storage.level_files.levels import Entry

# It is saved, and its woods are made anew, once it has been left alone for this long.
SETTLES_IN_S = 0.8


class Desk:
    """It outlasts a test flight, so that the camera and the undo steps are there afterwards."""

    # `open` sets these, and `close` deletes the preview.
    entry: Entry
    preview: Preview

    def __init__(self, game: Game, draft: Draft, view: View) -> None:
        self._game, self.draft, self._view = game, draft, view
        self.selection: tuple[Family, int] | None = None
        self.tool, self.kinds = "ring", {"landmark": "bridge", "enemy": "fighter"}
        # What keeps the file on disk from being read.
        self.fault = ""
        self._remaking: Future[Previews] | None = None
        self._idle_s = 0.0
        self._warned_of: MedalsRecipe | None = None
        # While a thing is carried.
        self.is_held = False

    @property
    def level(self) -> Level:
        return self.entry.level

    @property
    def selected(self) -> Thing | None:
        return next((each for each in self.preview.things if each.key == self.selection), None)

    @property
    def is_settled(self) -> bool:
        return self._idle_s > SETTLES_IN_S and not self._remaking

    def open(self, level: Level, venue: Venue) -> None:
        """On the land of a flight, which was loaded for that `level`."""
        self.draft.take_outside_change()
        self._previews, self._watch = Previews(level, venue), FileWatch([self.draft.path])
        self._remade_for: Written | None = None
        self.camera, self._time_s = RovingCamera(self._view, venue.terrain), 0.0
        self._show(self.draft.table)

    def look_from(self, view: View) -> None:
        self.camera = RovingCamera(view, self.preview.venue.terrain)

    def close(self) -> None:
        """Saves, and frees the land. The draft and the view are kept for the next `open`."""
        self._save_soon()
        self._remaking, self._view, self.is_held = None, self.camera.view, False
        del self._previews, self.preview, self.camera

    def edit(self, change: Callable[[Edit], object], gesture: object = None) -> bool:
        """A change that would not load is refused, and the player is told why."""
        try:
            self.attempt(change, gesture)
        except PlayerError as error:
            self.complain(error)
            return False
        return True

    def attempt(self, change: Callable[[Edit], object], gesture: object = None) -> None:
        edit = Edit(self.draft.table, self.preview.venue, self.preview.things)
        change(edit)
        if (table := edit.result()) != self.draft.table:
            before = self.level
            self._show(table)
            self.draft.change(table, gesture)
            self._warn_of_stale_medals(before)

    def complain(self, error: PlayerError) -> None:
        cause = str(error).removeprefix(f"{self.draft.path}: ").partition(" - at `")[0]
        self._game.notify(_("Not changed: {cause}").format(cause=cause), "editor")

    def undo(self) -> None:
        self._step(self.draft.undo, self.draft.redo, _("There is nothing to undo"))

    def redo(self) -> None:
        self._step(self.draft.redo, self.draft.undo, _("There is nothing to redo"))

    def save(self) -> None:
        had_file = self.draft.has_file
        if self.draft.save() and had_file:
            text = _("The file is left as it was, and your changes are in {path}")
            self._game.notify(text.format(path=self.draft.path), "saved")
        elif not had_file:
            text = _("Saved under Your levels: {path}")
            self._game.notify(text.format(path=self.draft.path), "saved")

    def update(self, seconds: float) -> None:
        self.preview.stage.time_s = self._time_s = self._time_s + seconds
        was_busy = self._idle_s <= SETTLES_IN_S
        self._idle_s = 0 if self.is_held else self._idle_s + seconds
        if was_busy and self._idle_s > SETTLES_IN_S:
            self.draft.end_gesture()
            self._save_soon()
            self._remake_if_stale()
        try:
            self._take_remade_land()
            self._take_changed_file(seconds)
        except PlayerError as error:
            self.fault = str(error)

    def _take_remade_land(self) -> None:
        if self._remaking and self._remaking.done():
            remade, self._remaking = self._remaking, None
            self._previews = remade.result()
            self._show(self.draft.table)

    def _take_changed_file(self, seconds: float) -> None:
        self._watch.paths = {self.draft.path}
        if self._watch.has_changed(seconds):
            self.fault = ""
            if self.draft.take_outside_change():
                self._show(self.draft.table)
                self._game.notify(_("Reloaded"), "reload")

    def _warn_of_stale_medals(self, before: Level) -> None:
        """Once for each set of them."""
        medals, now = before.medals, self.level
        if not medals or medals != now.medals or medals == self._warned_of:
            return
        if now.aircraft != before.aircraft or rules_digest(now) != rules_digest(before):
            self._warned_of = medals
            self._game.notify(_("The medals were set before this change. Set them again"), "medals")

    def _step(self, step: Callable[[], bool], back: Callable[[], bool], none_left: str) -> None:
        if not step():
            self._game.notify(none_left, "editor")
            return
        try:
            self._show(self.draft.table)
        except PlayerError as error:
            # A file that it needs may have gone meanwhile.
            back()
            self.complain(error)

    def _show(self, table: Written) -> None:
        entry = levels.of_table(table, self.draft.path)
        self._remade_for = self._remade_for if table is self._remade_for else None
        preview = self._previews.of(entry)
        preview.stage.time_s = self._time_s
        self.entry = entry
        self.preview, self._idle_s = preview, 0
        self.camera.rove_over(preview.venue.terrain)

    def _save_soon(self) -> None:
        if not self.draft.is_saved:
            complaint = _("The level is not saved yet, and will be tried again. {error}")
            self._game.saver.save(self.save, complaint)

    def _remake_if_stale(self) -> None:
        """A preview keeps the old woods and landmarks. A whole load, on a thread, renews them."""
        is_tried = self._remaking or self._remade_for is self.draft.table
        if is_tried or self._previews.is_final(self.entry, self.preview):
            return
        self._remaking, self._remade_for = Future(), self.draft.table
        threading.Thread(target=_remake, args=(self.entry, self._remaking), daemon=True).start()


def _remake(entry: Entry, remade: Future[Previews]) -> None:
    try:
        venue = venues.make_venue(entry, make_land(entry, unwatched), unwatched)
        remade.set_result(Previews(entry.level, venue))
    except Exception as error:
        remade.set_exception(error)
