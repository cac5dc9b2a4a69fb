"""The career's page: a strip of chapters, and the levels of one of them."""

from functools import partial

from game.i18n import _
from game.states.menus.pages.page import Offer, Page
from game.storage.level_files import career_plan
from game.storage.level_files.career_plan import Chapter
from game.storage.level_files.levels import Entry
from game.storage.saves.career import LEVEL_STARS
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import tiles
from game.ui.widgets.board import Box, Button
from game.ui.widgets.tiles import Tile

TABS_HEIGHT, HEADING_HEIGHT, TAB_GAP = 50, 32, 4
# A narrower tab has its chapter's number in place of its title.
TITLED_FROM = 104


class CareerPage(Page):
    @property
    def chapter(self) -> Chapter:
        return career_plan.chapter_of(self.current) or career_plan.chapters()[0]

    def offers(self) -> list[Offer]:
        by_id = {entry.id: entry for entry in self.own}
        return [self._marked(by_id[level]) for level in career_plan.level_ids() if level in by_id]

    def buttons(self, room: Box) -> list[Button]:
        strip, rest = room.cut_top(TABS_HEIGHT, HEADING_HEIGHT)
        chapters, tabs = career_plan.chapters(), []
        for number, box in enumerate(strip.cells(len(chapters), gap=TAB_GAP), 1):
            chapter = chapters[number - 1]
            stars = sum(map(self.game.career.stars_in, chapter.levels))
            needs = chapter.stars if chapter.stars > self.game.career.stars else 0
            draw, show = partial(self._draw_tab, number, stars, needs), partial(self.open, chapter)
            is_current = chapter is self.chapter
            tabs.append(Button(f"chapter {number}", "chapters", box, draw, show, is_current, show))
        return [*super().buttons(rest), *tabs]

    def open(self, chapter: Chapter) -> None:
        """At the level that it is best to fly next."""
        if chapter is not self.chapter:
            career = self.game.career
            self.highlight(
                min(chapter.levels, key=lambda e: (not career.is_open(e), career.stars_in(e) > 0))
            )

    def draw(self, canvas: Canvas, room: Box) -> None:
        rest = room.cut_top(TABS_HEIGHT, HEADING_HEIGHT)[1]
        chapter, y = self.chapter, rest.y - 10
        width = canvas.text(_(chapter.title).upper(), rest.x, y, 17, theme.ACCENT) + 12
        left = rest.x + width
        canvas.text(_(chapter.blurb), left, y, 15, typeface=theme.BODY, room=rest.right - left)
        super().draw(canvas, rest)

    def _shown_keys(self) -> list[str]:
        return [key for key in super()._shown_keys() if key in self.chapter.levels]

    def _marked(self, entry: Entry) -> Offer:
        offer, chapter = self.offer_of(entry), career_plan.chapter_of(entry.id)

        def tile() -> Tile:
            ribbon = _("Finale") if chapter and entry.id == chapter.levels[-1] else ""
            if entry.id == self.game.career.suggested():
                ribbon = _("Start here") if not self.game.career.stars else _("Fly next")
            return offer.tile()._replace(ribbon=ribbon)

        return offer._replace(tile=tile)

    def _draw_tab(
        self, number: int, stars: int, needs: int, canvas: Canvas, box: Box, focused: bool
    ) -> None:
        chapter = career_plan.chapters()[number - 1]
        canvas.rect(*box, tiles.SOLID)
        if chapter is self.chapter:
            canvas.rect(*box, theme.faded(theme.ACCENT, 0.75), 0.45)
        if focused:
            tiles.outline(canvas, box, theme.WHITE, 2)
        left, room, most = box.x + 8, box.width - 14, len(chapter.levels) * LEVEL_STARS
        title = _(chapter.title) if box.width >= TITLED_FROM else str(number)
        tiles.draw_fitted(
            canvas, title, left, box.y + 20, 16, theme.MUTED if needs else theme.WHITE, room=room
        )
        if needs:
            canvas.icon("lock", left + 6, box.y + 35, 14, theme.WHITE)
            tiles.draw_count(canvas, "star", str(needs), left + 16, box.y + 40, 13)
        else:
            words = f"{stars} / {most}" if box.width >= TITLED_FROM else str(stars)
            tiles.draw_count(canvas, "star", words, left, box.y + 40, 13)
            tiles.draw_bar(canvas, box.cut_bottom(3)[0], stars / most, tiles.STAR)
