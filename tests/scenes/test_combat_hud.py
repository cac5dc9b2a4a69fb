import math
from itertools import pairwise

import pytest
from pyglm import glm

from game.commands import headless
from game.geometry.transforms import FORWARD, RIGHT, UP
from game.options import Options
from game.ui.drawing import icons
from game.ui.drawing.canvas import Canvas
from game.ui.hud import radar
from game.ui.hud.blips import MOST_MARKERS
from game.ui.hud.hud import Hud
from game.ui.widgets import key_help
from game.world.controls import HANDS_OFF, STEP_S, Controls
from game.world.flight import damage
from game.world.flight.events import NOBODY, Event

HIGH = glm.dvec3(0, 4000, 0)
CRUISE = FORWARD * 130


class Drawing:
    """The HUD's words and icons."""

    def __init__(self, scene, size=(1280, 720)):
        self.canvas = canvas = Canvas()
        canvas.begin(size)
        self.words, self.icons, text, icon = [], [], canvas.text, canvas.icon
        canvas.text = lambda *a, **k: self.words.append(a[0]) or text(*a, **k)
        canvas.icon = lambda *a: self.icons.append(a) or icon(*a)
        self.view = scene.player.view(1)
        Hud().draw(canvas, scene.readouts(), self.view, "metric", {"flare": "Q"})

    def spots(self, name, on_radar=False):
        def is_on_radar(x, y):
            return x > self.canvas.width - radar.SIZE - 14 and y < radar.SIZE + 14

        return [(x, y) for n, x, y, *_ in self.icons if n == name and is_on_radar(x, y) == on_radar]

    def spot_of(self, place):
        width, height = self.canvas.width, self.canvas.height
        x, y, _depth = self.view.project(place, width / height)
        return pytest.approx(((1 + x) * width / 2, (1 - y) * height / 2), abs=1)


@pytest.fixture
def fight(tmp_path):
    """The player heads north, high above all land. The others fly straight from offsets."""

    def make(*offsets, mission="wingmen = 1\nfoes = 2"):
        path = tmp_path / "fight.toml"
        path.write_text(f'extends = "canyon"\nmode = "combat"\n[mission]\n{mission}\n')
        scene = headless.start(str(path), Options()).scene
        world = scene.flight.world
        for seat in scene.seats[1:]:
            seat.hand_over("idle")
        friends_first = sorted(world.flyers, key=lambda flyer: flyer.team)
        for flyer, offset in zip(friends_first, [(0, 0, 0), *offsets], strict=False):
            world.relaunch(flyer, HIGH + offset, CRUISE)
        fly(scene, 0.15)
        return scene, *friends_first

    return make


def fly(scene, seconds, hands=HANDS_OFF):
    """Gives the sounds, each with its time."""
    sounds = []
    for _ in range(round(seconds / STEP_S)):
        scene.step(hands)
        sounds += [(cue.sound, scene.time_s) for cue in scene.cues]
        scene.cues.clear()
    return sounds


def missile_at(scene, flyer, offset):
    world = scene.flight.world
    number, velocity = world.missiles_fired, glm.normalize(-offset) * 300
    world.happen(
        Event("shot", flyer.position + offset, NOBODY, velocity, subject=number, weapon="missile")
    )
    world.missiles[number].target = flyer


@pytest.mark.parametrize("size", [(1280, 720), (640, 360), (640, 720)])
def test_friend_foe_and_target_are_marked_where_they_are(fight, size):
    scene, _me, friend, target, foe = fight((-200, 0, -700), (0, 60, -600), (300, 0, -900))
    drawn = Drawing(scene, size)
    assert drawn.spots("hollow ball") == [drawn.spot_of(friend.position)]
    assert drawn.spots("hollow diamond") == [drawn.spot_of(foe.position)]
    corners = drawn.spots("edged corner")[:4]
    assert tuple(sum(each) / 4 for each in zip(*corners, strict=True)) == drawn.spot_of(
        target.position
    )
    assert f"{target.name} · 600 m" in drawn.words
    assert len(drawn.spots("edged pipper")) == 1
    assert scene.readouts().map is None


def test_the_radar_is_heading_up_and_says_what_is_above(fight):
    scene, me, friend, *_foes = fight((900, 400, 0), (0, 0, -2500), (0, 0, -9000))
    for way, (right, down) in ((FORWARD, (1, 0)), (RIGHT, (0, -1))):
        scene.flight.world.relaunch(me, friend.position - (900, 400, 0), way * 130)
        drawn = Drawing(scene)
        [(x, y)], [(u, v)] = (drawn.spots(name, on_radar=True) for name in ("arrow", "edged ball"))
        assert (u - x, v - y) == pytest.approx((right * 33, down * 33), abs=1)
        assert (u, v - 7) in drawn.spots("chevron", on_radar=True)


def test_a_target_out_of_sight_has_an_arrow_and_the_padlock_holds_it(fight):
    scene, me, *_others = fight((0, 0, 300), (500, 100, 200), (3000, 0, 3000))
    drawn = Drawing(scene)
    [(x, _y)] = drawn.spots("edged arrow")
    assert x > drawn.canvas.width * 0.7
    scene.actions["camera"]()
    fly(scene, 1, Controls(padlock=True))
    for place in (me.target.position, me.position):
        x, y, depth = scene.frame(1).view.project(place, 16 / 9)
        assert depth > 0
        assert max(abs(x), abs(y)) < 0.5
    fly(scene, 0.1)
    assert scene.player.cameras.kind == "cockpit"


def test_the_lock_beeps_as_it_builds_and_sounds_once(fight):
    scene, *_flyers = fight((0, 0, 300), (0, 0, -900), (3000, 0, 3000))
    sounds = [sound for sound, _at_s in fly(scene, 2) if sound]
    assert sounds == ["seeking"] * (len(sounds) - 1) + ["lock"]
    assert len(sounds) > 2
    assert any(words.endswith("LOCK") for words in Drawing(scene).words)


def test_the_missile_warning_quickens_and_says_when_to_drop_a_flare(fight):
    scene, me, *_others = fight()
    missile_at(scene, me, glm.dvec3(-200, 0, 1300))
    drawn = Drawing(scene)
    assert "Too far for a flare: wait" in drawn.words
    [(x, y)] = drawn.spots("edged missile")
    assert x < drawn.canvas.width / 2
    assert y > drawn.canvas.height * 0.7
    beeps = [at_s for sound, at_s in fly(scene, 3.2) if sound == "warning"]
    gaps = [later - earlier for earlier, later in pairwise(beeps)]
    assert gaps[-1] < 0.7 * gaps[0]
    assert "Flare now: Q" in Drawing(scene).words
    fly(scene, 0.05, Controls(flare=True))
    assert "MISSILE" not in Drawing(scene).words


def test_a_missile_site_that_sees_you_is_told_in_the_replay_too(fight):
    scene, me = fight(mission='goal = "survive"\n[[unit]]\nkind = "missile site"')
    world = scene.flight.world
    assert scene.readouts().fight.threat is None
    world.relaunch(me, world.units[0].position + UP * 900, CRUISE)
    fly(scene, 0.5)
    assert "TRACKED" in Drawing(scene).words
    scene.watch(scene.result())
    assert scene.readouts().fight.threat is None
    fly(scene, 0.5)
    assert scene.readouts().fight.threat[:2] == ("TRACKED", "")


def test_hits_are_marked_and_a_kill_is_named(fight):
    scene, me, _friend, foe, _other = fight((0, 0, 300), (0, 0, -400), (3000, 0, 3000))
    assert not Drawing(scene).spots("edged tick")
    fly(scene, 0.6, Controls(fire=True))
    drawn = Drawing(scene)
    ticks = drawn.spots("edged tick")
    middle = tuple(sum(each) / 4 for each in zip(*ticks, strict=True))
    assert middle == drawn.spot_of(foe.position)
    assert all(math.dist(tick, middle) > 35 for tick in ticks)
    assert scene.readouts().fight.target.health < 1
    scene.flight.world.happen(*damage.harm(foe, 100, "shell", me.index))
    fly(scene, 0.05)
    assert f"{foe.name} down  +300" in Drawing(scene).words


def test_being_hit_shows_from_where_and_the_camera_follows_the_wreck_down(fight):
    scene, me, _friend, foe, _other = fight((0, 0, 300), (600, 0, 0), (3000, 0, 3000))
    world = scene.flight.world
    world.happen(*damage.harm(me, 1, "shell", foe.index))
    fly(scene, 0.05)
    drawn = Drawing(scene)
    assert drawn.spots("edged arc")[0][0] > drawn.canvas.width / 2 + 100
    world.happen(*damage.harm(me, 100, "shell", foe.index))
    fly(scene, 3)
    assert scene.readouts().banner == ("Shot down", f"By {foe.name}")
    [wreck] = scene.stage.wrecks.falling
    x, y, depth = scene.frame(1).view.project(wreck.position, 16 / 9)
    assert glm.distance(wreck.position, me.wreck) > 250
    assert 0 < depth < 150
    assert math.hypot(x, y) < 0.4


def test_a_crowd_gets_few_markers_and_none_on_top_of_another(fight):
    crowd = [(n % 8 * 26 - 90, n // 8 * 26, -1000 - n * 9) for n in range(31)]
    drawn = Drawing(fight(*crowd, mission="wingmen = 15\nfoes = 16")[0])
    full = [*drawn.spots("hollow ball"), *drawn.spots("hollow diamond")]
    small = [*drawn.spots("edged ball"), *drawn.spots("edged diamond")]
    assert 8 < len(full) + len(small) <= MOST_MARKERS
    assert all(math.dist(a, b) > 26 for n, a in enumerate(full) for b in full[:n])


def popups(scene):
    return [popup.text for popup in scene.readouts().popups]


@pytest.mark.parametrize(
    ("offset", "way", "missiles", "reason"),
    [
        ((0, 0, -2500), 1, 4, "No lock: too far"),
        ((0, 0, -90), 1, 4, "No lock: too near"),
        ((700, 0, -700), 1, 4, "No lock: off the nose"),
        ((0, 0, -900), -1, 4, "No lock from ahead"),
        ((0, 0, -900), 1, 0, "Missiles are reloading"),
        ((0, 0, -900), 1, 4, "Still locking: hold it there"),
    ],
)
def test_a_missile_that_cannot_go_says_why_once(fight, offset, way, missiles, reason):
    scene, me, foe = fight(offset, mission="foes = 1")
    scene.flight.world.relaunch(foe, foe.position, CRUISE * way)
    me.stores.missiles = missiles
    for hands in (Controls(missile=True), HANDS_OFF) * 2:
        fly(scene, 0.1, hands)
    assert popups(scene) == [reason]


@pytest.mark.parametrize(
    ("fate", "news"), [("flare", "Decoyed by a flare"), ("dodge", "Missed"), ("hit", "down")]
)
def test_each_missile_has_one_piece_of_news(fight, fate, news):
    scene, me, foe, _other = fight((0, 0, -400), (5000, 0, 5000), mission="foes = 2")
    world, told = scene.flight.world, set()
    me.lock, foe.health, world.missiles_fired = 1, 1, 7
    fly(scene, 0.1, Controls(missile=True))
    if fate == "flare":
        world.interact([Controls(flare=each is foe) for each in world.flyers])
    elif fate == "dodge":
        world.relaunch(foe, HIGH - FORWARD * 900, CRUISE)
    while world.missiles:
        fly(scene, 0.25)
        told.update(popups(scene))
    [only] = told
    assert news in only


def test_a_radar_that_raises_the_alarm_is_told(fight):
    scene, me = fight(mission='goal = "sneak"\n[[unit]]\nkind = "radar"')
    world = scene.flight.world
    for height_m, is_tracked in ((900, True), (9000, False)):
        world.relaunch(me, world.units[0].position + UP * height_m, CRUISE)
        fly(scene, 0.6)
        assert ("TRACKED" in Drawing(scene).words) == is_tracked


def test_no_marker_covers_the_target_or_a_plane_near_enough_to_see(fight):
    scene, _me, friend, *_foes = fight((-70, 20, -120), (0, 60, -600), (26, 90, -900))
    drawn = Drawing(scene)
    assert not [*drawn.spots("hollow diamond"), *drawn.spots("edged diamond")]
    assert not drawn.spots("hollow ball")
    [(_x, y)] = drawn.spots("edged ball")
    assert y < drawn.spot_of(friend.position).expected[1] - 20


def test_in_a_small_window_news_and_keys_keep_out_of_the_way(fight):
    scene, *_flyers = fight()
    fly(scene, 0.05, Controls(missile=True))
    [news] = popups(scene)
    canvas, rows = Canvas(), {}
    canvas.begin((800, 450))
    text = canvas.text
    canvas.text = lambda *a, **k: rows.update({a[0]: a[2]}) or text(*a, **k)
    readouts = scene.readouts()
    readouts.tip = "Orders"
    Hud().draw(canvas, readouts, scene.player.view(1), "metric", {})
    key_help.strip(canvas, [("Space", f"Key {n}") for n in range(9)], has_instruments=True)
    assert rows[news] > rows["FLARES"] + 60
    assert canvas.height * 0.7 < rows["Key 0"] < rows["Key 8"] < rows["Orders"] - 25


def test_a_fight_has_no_keys_of_free_flight_and_no_course_on_its_map(fight):
    scene, *_flyers = fight()
    actions = {binding.action for binding in scene.bindings}
    assert "missile" in actions
    assert not actions & {"water", "ring", "save race", "hop", "turn"}
    assert not scene.result().map.route


def test_balloons_and_drones_are_marked_too():
    assert Drawing(headless.start("mesa-drones", Options()).scene).spots("hollow diamond")


@pytest.mark.parametrize("name", ["hollow diamond", "hollow ball", "edged triangle", "edged star"])
def test_a_marker_has_a_dark_edge_around_its_light_body(name):
    image = icons.edged(name, 26)
    row = [image.getpixel((x, 13)) for x in range(26)]
    solid = [white for white, *_same, alpha in row if alpha > 150]
    assert max(solid) == 255
    assert max(solid[0], solid[-1]) < 110


@pytest.mark.parametrize(("x", "is_lifted"), [(120, True), (640, False), (1200, True)])
def test_the_targets_label_keeps_off_the_gauges_in_the_corners(x, is_lifted, monkeypatch):
    from types import SimpleNamespace

    from game.scenes.readouts import Readouts
    from game.ui.hud import combat_hud, corner_hud

    canvas, baselines = Canvas(), []
    canvas.begin((1280, 720))
    monkeypatch.setattr(canvas, "text", lambda words, x, y, *rest: baselines.append(y))
    box = SimpleNamespace(health=1, is_objective=False, lock=0)
    gauges = corner_hud.taken_in_a_fight(canvas, Readouts(), SimpleNamespace(stores=()))
    combat_hud._label(canvas, "Adder · 130 m", x, 660, box, gauges)
    assert (baselines[0] < 590) == is_lifted


@pytest.mark.parametrize("size", [(1280, 720), (800, 450)])
def test_the_targets_box_keeps_off_the_gauges(fight, size):
    scene, me, _friend, foe, _other = fight((-70, 20, 120), (0, 60, -600), (26, 90, 900))
    me.aim_at(foe)
    drawn, counts = Drawing(scene, size), set()
    width, height, view = drawn.canvas.width, drawn.canvas.height, drawn.view
    wide, tall = view.tangents(width / height)
    for x in range(30, 400, 20):
        # Along the foot of the picture, past the speed.
        local = glm.dvec3((2 * x / width - 1) * wide, (2 * 100 / height - 1) * tall, -1) * 300
        foe.plane.position = view.eye + view.rotation * local
        corners = Drawing(scene, size).spots("edged corner")
        assert not [(u, v) for u, v in corners if u < 230 and v > height - 130]
        counts.add(len(corners))
    assert {0, 4} < counts
