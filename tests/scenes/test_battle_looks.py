"""What a fight looks like. The world is given events, as a replay gives them."""

from typing import get_args

import numpy as np
import pytest
from pyglm import glm

from game.frame import Shape, View
from game.geometry.mesh import COLOUR
from game.geometry.transforms import FORWARD, RIGHT, UP, facing
from game.scenes.flight.look.battle.sides import FOE, FRIEND
from game.scenes.flight.look.warm_up import warm_up_frame
from game.storage import hangar
from game.storage.level_files import levels
from game.world.controls import STEP_S
from game.world.course.route import through
from game.world.flight.airship import Airship
from game.world.flight.events import NOBODY, Event
from game.world.flight.units import FOES, FRIENDS, GroundKind, Unit
from game.world.plane.repaint import repainted

FIELD, LAKE, SKY = (glm.dvec3(*at) for at in ((6700, 0, 9000), (9540, 0, 19980), (0, 9000, 0)))


class Range:
    """Farmland with the player and one foe, where nothing moves but by the test's hand."""

    def __init__(self, scene):
        self.stage, self.world, self.terrain = scene.stage, scene.flight.world, scene.terrain
        (self.player, self.foe), self.mode = self.world.flyers, scene.flight.mode
        self.world.is_armed, self.foe.team = True, FOES
        for flyer in self.world.flyers:
            self.world.hold_back(flyer)
        self.stage._landmarks.add_to = self.stage._air.add_to = lambda drawn: None
        self.world.secrets.clear()
        self.stage.show(self.world)

    def add(self, kind, team=FOES):
        x, _, z = LAKE if kind == "ship" else FIELD
        place = glm.dvec3(x, self.terrain.surface(x, z) + (300 if kind == "airship" else 4), z)
        route = through([place + FORWARD * 25 * n for n in range(9)])
        unit = Airship(route, 0, team) if kind == "airship" else Unit(kind, route, 0, team)
        for each in (unit, *getattr(unit, "parts", ())):
            self.world.add_unit(each)
        self.stage.show(self.world)
        return unit

    def kill(self, *units):
        self.world.happen(
            *(Event("kill", u.position, 0, what=u.kind, subject=u.index) for u in units)
        )

    def wait(self, seconds, each_step=lambda: None):
        for _ in range(round(seconds / STEP_S)):
            self.world.advance_clock()
            each_step()
            self.stage.follow(self.world.take_events())

    def seen(self, place, away_m=150):
        """From the south."""
        view = View(place - FORWARD * away_m, facing(FORWARD))
        return self.stage.frame(view, 1, self.player, streaks=False)


@pytest.fixture
def range_(start):
    return Range(start("farmland", others=["vulture"]).scene)


def of_shape(frame, shape):
    return frame.sprites[frame.sprites[:, 7] == shape]


def has_paint(item, colour):
    return np.isclose(item.mesh.vertices[:, COLOUR], colour).all(1).any()


def test_each_ground_unit_fills_its_radius_in_its_sides_paint(range_):
    for kind in get_args(GroundKind):
        range_.world.units.clear()
        unit = range_.add(kind)
        range_.add(kind, FRIENDS)
        foe, friend = range_.seen(unit.position).items
        assert 0.8 < np.abs(foe.mesh.points[:, ::2]).max() / unit.hit_radius_m < 1.5
        assert has_paint(foe, FOE.flash) and has_paint(friend, FRIEND.flash)
        assert not range_.seen(unit.position, away_m=-600).items


def test_a_dish_turns_and_a_gun_turns_to_its_shot(range_):
    _radar, gun = range_.add("radar"), range_.add("flak")
    range_.world.happen(Event("shot", gun.position, NOBODY, RIGHT * 500, weapon="flak", amount=900))
    range_.wait(1)
    dish, barrels = (item.joints[1, 7] for item in range_.seen(gun.position).items)
    assert 0.5 < dish < 3
    assert glm.distance(glm.angleAxis(float(barrels), UP) * FORWARD, RIGHT) < 0.01


def test_a_unit_smokes_when_hurt_and_is_left_black_and_burning(range_):
    depot = range_.add("depot")
    range_.wait(1)
    whole = range_.seen(depot.position)
    depot.health /= 4
    range_.wait(1)
    hurt = range_.seen(depot.position)
    range_.kill(depot)
    range_.wait(5)
    dead = range_.seen(depot.position)
    for shape, has_it in ((Shape.SMOKE, [0, 1, 1]), (Shape.FIRE, [0, 0, 1])):
        assert [len(of_shape(frame, shape)) > 0 for frame in (whole, hurt, dead)] == has_it
    assert dead.items[0].mesh.vertices[:, COLOUR].max() < 0.3


def test_a_ship_has_a_wake_that_is_warmed_up_and_it_sinks(range_):
    ship = range_.add("ship")
    ship.velocity = FORWARD * 11
    _hull, wake = range_.seen(ship.position).items
    warm = warm_up_frame(levels.find("dogfight").level).items
    assert wake.see_through and any(item.see_through and item.pictures for item in warm)
    range_.kill(ship)
    range_.wait(17)
    assert range_.seen(ship.position).items[0].transform[3].y < -10
    range_.wait(6)
    assert not range_.seen(ship.position).items


def test_the_airship_fits_its_capsule_loses_its_parts_and_burns_from_end_to_end(range_):
    ship = range_.add("airship")
    hull, *parts = range_.seen(ship.position, 500).items
    amidships = hull.mesh.points[np.abs(hull.mesh.points[:, 2]) < 30]
    assert np.hypot(*amidships[:, :2].T) == pytest.approx(ship.hit_radius_m, abs=1)
    for item, part in zip(parts, ship.parts, strict=True):
        assert glm.distance(item.transform[3].xyz, part.position) < 0.1
    range_.kill(ship.parts[0])
    range_.wait(0.1)
    assert len(range_.seen(ship.position, 500).items) == len(parts)
    range_.kill(*ship.parts[1:], ship)
    range_.wait(15)
    frame = range_.seen(ship.position, 700)
    assert np.ptp(of_shape(frame, Shape.FIRE)[:, 2]) > 200
    assert frame.items[0].mesh.vertices[:, COLOUR].max() < 0.3


@pytest.mark.parametrize(("shooter", "side"), [(0, FRIEND), (1, FOE), (NOBODY, FOE)])
def test_a_tracer_has_its_sides_colour_and_ends_at_its_range(range_, shooter, side):
    start = range_.add("tank").position
    range_.world.happen(Event("shot", start, shooter, FORWARD * 1000, weapon="shell", amount=600))
    range_.wait(0.55)
    sheath, _core = of_shape(range_.seen(start), Shape.GLOW)
    assert sheath[8:] == pytest.approx(side.tracer)
    assert start.z - sheath[2] == pytest.approx(570, abs=15)
    range_.wait(0.06)
    assert not len(of_shape(range_.seen(start), Shape.GLOW))


def test_a_missiles_trail_outlasts_it_and_then_fades(range_):
    world = range_.world
    world.happen(Event("shot", SKY, 0, FORWARD * 300, weapon="missile"))
    range_.wait(1, lambda: world.missiles and world.missiles[0].step())
    assert len(range_.seen(SKY).items) == 1
    world.happen(Event("burst", world.missiles[0].position, 0, weapon="missile"))
    range_.wait(2)
    frame = range_.seen(SKY)
    assert not frame.items
    assert np.ptp(frame.lines[frame.lines[:, 7] > 0.1, 2]) > 250
    range_.wait(3)
    assert not len(range_.seen(SKY).lines)


def test_a_far_plane_is_plainer_and_larger_and_has_a_beacon(range_):
    range_.world.relaunch(range_.foe, SKY, FORWARD * 100)
    range_.wait(0.1)
    near, far, farther = (range_.seen(SKY, away_m) for away_m in (80, 1000, 3000))
    assert len(far.items[0].mesh.triangles) < len(near.items[0].mesh.triangles) / 2
    assert glm.length(far.items[0].transform[0]) > 2
    ((*_, radius_m),), ((*_, farther_m),) = (of_shape(f, Shape.STAR)[:, :4] for f in (far, farther))
    assert farther_m / radius_m == pytest.approx(3, rel=0.01)
    assert not range_.seen(SKY, -500).items


def test_at_middle_distance_only_the_software_tiers_draw_a_plainer_plane(range_):
    range_.world.relaunch(range_.foe, SKY, FORWARD * 100)
    range_.wait(0.1)
    near, middle, far = (range_.seen(SKY, away_m).items[0] for away_m in (80, 150, 1000))
    assert not near.coarse
    assert (middle.mesh, middle.coarse.mesh, middle.shadow) == (near.mesh, far.mesh, near.shadow)


def test_a_rival_keeps_its_colour_from_afar():
    far = repainted(hangar.load("kestrel").model, "#00ff00").airframe.far
    assert (far.vertices[:, COLOUR] == (0, 1, 0)).all(1).any()


def test_a_plane_smokes_then_burns_and_shot_down_falls_to_explode(range_):
    place = FIELD + UP * (range_.terrain.surface(*FIELD.xz) + 200)
    range_.world.relaunch(range_.foe, place, FORWARD * 100)
    for health, shapes in ((12, set()), (6, {Shape.SMOKE}), (2, {Shape.SMOKE, Shape.FIRE})):
        range_.foe.health = health
        range_.wait(0.2)
        assert set(range_.seen(place).sprites[:, 7]) - {Shape.GLOW} == shapes
    range_.world.happen(Event("crash", place, 1, FORWARD * 100, "shell"))
    range_.wait(3)
    wrecks, frame = range_.stage.wrecks, range_.seen(place)
    (plane,) = wrecks.falling
    assert not wrecks.lying and 30 < place.y - plane.position.y < 150
    assert np.linalg.norm(of_shape(frame, Shape.FIRE)[:, :3] - plane.position, axis=1).max() < 30
    range_.wait(4)
    (wreck,) = wrecks.lying
    assert not wrecks.falling and range_.terrain.clearance(wreck.place) < 2
    assert len(of_shape(range_.seen(wreck.place), Shape.SMOKE)) > 10
