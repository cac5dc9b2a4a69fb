"""Turns the viewer, the clock and the choice of what is shown into a frame and its read-outs."""

from game.frame import Frame, View
from game.geometry.mesh import Array
from game.i18n import _
from game.scenes.readouts import Card, Readouts
from game.scenes.solar import facts, guides, labels, sky_guides
from game.scenes.solar.clock import Clock
from game.scenes.solar.globes import Globes
from game.scenes.solar.guides import Guide
from game.scenes.solar.recipe import GROUND, NOTHING, Shot
from game.scenes.solar.scale import ScaledSystem, SkySystem
from game.scenes.solar.sky_stage import SkyStage
from game.scenes.solar.stage import SpaceStage, shown_bodies
from game.scenes.solar.viewer import Viewer
from game.world.space.bodies import BY_NAME
from game.world.space.observer import Observer, Sky
from game.world.space.trail import Trail

# A caption leaves no room for the card, so this many of its facts go under the date.
FACTS_BESIDE_CAPTION = 2
# In a wider view than this, the large Moon and Sun keep the size that they have in this one.
LARGE_DISC_DEG = 9


def _enlarged(shown: Shot, view: View) -> dict[str, float]:
    names = ("Sun", "Moon") if shown.large_sun else ("Moon",) if shown.large_moon else ()
    return dict.fromkeys(names, max(view.fov_deg / LARGE_DISC_DEG, 1))


class Presenter:
    def __init__(self, globes: Globes, stars: Array) -> None:
        self._globes = globes
        self._space, self._sky = SpaceStage(globes, stars), SkyStage(globes, stars)
        self._trails: dict[tuple[str, Observer], Trail] = {}
        self._since_days = 0.0

    def restart_trails(self, days: float) -> None:
        self._trails, self._since_days = {}, days

    def frame(self, viewer: Viewer, shown: Shot, clock: Clock, time_s: float) -> Frame:
        system, view, lines = self._arranged(viewer, shown, clock)
        if isinstance(system, SkySystem):
            return self._sky.frame(system, view, shown, lines, clock.days, time_s)
        return self._space.frame(system, view, shown, lines, clock.days, time_s)

    def warm_up_frame(self, viewer: Viewer) -> Frame:
        system, view = viewer.system, viewer.camera.view(viewer.system)
        frame = self._space.frame(system, view, Shot(), [], days=0, time_s=0)
        from_ground = SkySystem(Sky(Observer("Earth", viewer.place), system.states))
        frame.items = [
            self._globes.milky_way(view),
            *self._globes.every_kind(system, view),
            *self._sky.every_kind(from_ground, View(view.eye * 0, view.rotation)),
        ]
        return frame

    def readouts(self, viewer: Viewer, shown: Shot, clock: Clock, follow: labels.Press) -> Readouts:
        (system, view, lines), subject = self._arranged(viewer, shown, clock), viewer.subject
        tallies, rows = [facts.time_and_date(clock.moment)], []
        readouts = Readouts(tallies=tallies, shades_tallies=True)
        if isinstance(system, SkySystem):
            readouts.markers = labels.in_sky(system, view, shown, lines, subject, follow)
            tallies.append(facts.viewpoint(system.sky.observer))
            if not shown.say:
                tallies.append((_("Field of view"), f"{view.fov_deg:.3g}°"))
            if name := subject or ("Sun" if shown.sun_path and viewer.place_below() else ""):
                rows = facts.in_sky(name, system.sky)
                readouts.card = Card(_(BY_NAME[name].label), rows)
            if subject and system.is_hidden(system.places[subject], view.eye, by=[]):
                readouts.status = _("Below the horizon")
        else:
            markers = labels.in_space(system, view, shown, lines, subject, follow)
            if shown.labels and not shown.say and (place := viewer.place_below()):
                markers += labels.of_place_below(facts.place_name(place), system, view)
            readouts.markers = markers
            readouts.badge = _("FREE CAMERA") if viewer.camera.free else ""
            if subject:
                readouts.card = facts.card(BY_NAME[subject], system.states[subject].offset)
            if shown.say and shown.inset != NOTHING:
                rows = facts.in_sky(shown.inset, Sky(Observer("Earth"), system.states))[:1]
        if shown.say:
            readouts.card, readouts.badge = None, ""
            tallies += rows[:FACTS_BESIDE_CAPTION]
        return readouts

    def _arranged(
        self, viewer: Viewer, shown: Shot, clock: Clock
    ) -> tuple[ScaledSystem | SkySystem, View, list[Guide]]:
        view, subject = viewer.view(), viewer.subject
        system: ScaledSystem | SkySystem = viewer.system
        if viewer.telescope:
            system = SkySystem(
                viewer.sky, _enlarged(shown, view) if viewer.viewpoint == GROUND else {}
            )
            trails = self._trails_in(viewer.sky, shown)
            lines = list(sky_guides.in_sky(viewer.sky, view, shown, trails, clock.days))
        else:
            lines = list(guides.in_space(viewer.system, view, shown, subject, self._since_days))
        bodies = [body for body in shown_bodies(shown) if body.name in system.places]
        return system, view, [*guides.on_globes(bodies, system, view, shown, subject), *lines]

    def _trails_in(self, sky: Sky, shown: Shot) -> dict[str, Trail]:
        keys = [(name, sky.observer) for name in shown.trails if name in sky.offsets]
        self._trails = {key: self._trails.get(key) or Trail(*key, self._since_days) for key in keys}
        return {name: trail for (name, _observer), trail in self._trails.items()}
