"""The mouse over a running scene. The panel comes first, then the markers, then the scene."""

from game.frame import View
from game.scenes.readouts import Marker, Spot
from game.scenes.scene import Scene
from game.ui.drawing.canvas import Canvas
from game.ui.hud.hud import Hud


class ScenePointer:
    def __init__(self, scene: Scene, hud: Hud) -> None:
        self._scene, self._hud = scene, hud
        # Where the drag began, and the marker that was there.
        self._grabbed: tuple[Spot, Marker | None] | None = None

    def hover(self, spot: Spot) -> None:
        if self._hud.panel:
            self._hud.panel.hover(*spot)

    def click(self, spot: Spot) -> bool:
        """Gives whether there was something to press."""
        marker, panel = self._hud.marker_at(spot), self._hud.panel
        if panel and panel.contains(*spot):
            self.refresh_panel()
            panel.click(*spot)
        elif marker and marker.press:
            marker.press()
        else:
            return False
        return True

    def drag(self, start: Spot, spot: Spot, moved: Spot, view: View, canvas: Canvas) -> None:
        if not self._grabbed or self._grabbed[0] != start:
            self._grabbed = (start, self._hud.marker_at(start))
        marker, panel = self._grabbed[1], self._hud.panel
        if panel and panel.contains(*start):
            self.refresh_panel()
            if panel.hover(*start):
                panel.drag(spot[0])
        elif marker and marker.drag:
            marker.drag(self._hud.in_scene(moved, marker, view, canvas))
        else:
            self._scene.drag(*moved)

    def drop(self) -> None:
        self._grabbed = None
        self._scene.let_go()

    def scroll(self, spot: Spot, notches: float) -> None:
        if self._hud.panel and self._hud.panel.contains(*spot):
            self._hud.panel.scroll(notches)
        else:
            self._scene.scroll(notches)

    def refresh_panel(self) -> None:
        """Earlier input since the last frame may have taken away what a row is about."""
        if self._hud.panel and (rows := self._scene.readouts().panel):
            self._hud.panel.show(rows)
