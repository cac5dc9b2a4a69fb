"""Turns the viewer, the clock and the choice of what is shown into a frame and its read-outs."""

from game.frame import Frame, View
from game.geometry.mesh import Array
from game.i18n import _
from game.scenes.readouts import Card, Readouts
from game.scenes.solar import facts, guides, labels, sky_guides
from game.scenes.solar.clock import Clock
from game.scenes.solar.globes import Globes
from game.scenes.solar.guides import Guide
from game.scenes.solar.recipe import NOTHING, Shot
from game.scenes.solar.scale import SkySystem
from game.scenes.solar.sky_stage import SkyStage
from game.scenes.solar.stage import SpaceStage, shown_bodies
from game.scenes.solar.viewer import Viewer
from game.world.space.bodies import BY_NAME
from game.world.space.observer import Observer, Sky
from game.world.space.trail import Trail

# A caption leaves no room for the card, so this many of its facts go under the date.
FACTS_BESIDE_CAPTION = 2


class Presenter:
    def __init__(self, globes: Globes, stars: Array) -> None:
        self._globes = globes
        self._space, self._sky = SpaceStage(globes, stars), SkyStage(globes, stars)
        self._trails: dict[tuple[str, Observer], Trail] = {}
        self._since_days = 0.0

    def restart_trails(self, days: float) -> None:
        self._trails, self._since_days = {}, days

    def frame(self, viewer: Viewer, shown: Shot, clock: Clock, time_s: float) -> Frame:
        view = viewer.view()
        lines = self._guides(viewer, view, shown, clock)
        if viewer.telescope:
            return self._sky.frame(viewer.sky_system, view, shown, lines, clock.days, time_s)
        return self._space.frame(viewer.system, view, shown, lines, clock.days, time_s)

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
        view, subject = viewer.view(), viewer.subject
        lines = self._guides(viewer, view, shown, clock)
        tallies, rows = [facts.time_and_date(clock.moment)], []
        readouts = Readouts(tallies=tallies, tip=_(shown.say))
        if viewer.telescope:
            readouts.markers = labels.in_sky(viewer.sky_system, view, shown, lines, subject, follow)
            tallies.append(facts.viewpoint(viewer.telescope.observer))
            if not shown.say:
                tallies.append((_("Field of view"), f"{view.fov_deg:.3g}°"))
            if name := subject or ("Sun" if shown.sun_path and viewer.place_below() else ""):
                rows = facts.in_sky(name, viewer.sky)
                readouts.card = Card(_(BY_NAME[name].label), rows)
        else:
            markers = labels.in_space(viewer.system, view, shown, lines, subject, follow)
            if shown.labels and not shown.say and (place := viewer.place_below()):
                markers += labels.of_place_below(facts.place_name(place), viewer.system, view)
            readouts.markers = markers
            readouts.badge = _("FREE CAMERA") if viewer.camera.free else ""
            if subject:
                readouts.card = facts.card(BY_NAME[subject], viewer.system.states[subject].offset)
            if shown.say and shown.inset != NOTHING:
                rows = facts.in_sky(shown.inset, Sky(Observer("Earth"), viewer.system.states))[:1]
        if shown.say:
            readouts.card, readouts.badge = None, ""
            tallies += rows[:FACTS_BESIDE_CAPTION]
        return readouts

    def _guides(self, viewer: Viewer, view: View, shown: Shot, clock: Clock) -> list[Guide]:
        system = viewer.sky_system if viewer.telescope else viewer.system
        bodies = [body for body in shown_bodies(shown) if body.name in system.places]
        lines = list(guides.on_globes(bodies, system, view, shown, viewer.subject))
        if not viewer.telescope:
            return lines + list(
                guides.in_space(viewer.system, view, shown, viewer.subject, self._since_days)
            )
        sky = viewer.sky
        keys = [(name, sky.observer) for name in shown.trails if name in sky.offsets]
        self._trails = {key: self._trails.get(key) or Trail(*key, self._since_days) for key in keys}
        trails = {name: trail for (name, _observer), trail in self._trails.items()}
        return [*lines, *sky_guides.in_sky(sky, view, shown, trails, clock.days)]
