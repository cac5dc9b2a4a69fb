import math
from collections import deque
from datetime import date

import numpy as np
import pytest
from pyglm import glm

from game import paths
from game.geometry.transforms import heading_of
from game.input.devices import Devices
from game.input.gamepad import Gamepad
from game.input.keymap import Keymap
from game.scenes.flight.modes.race import MISS_COSTS_S
from game.storage import levels
from game.storage.settings import Settings
from game.world.controls import Controls
from game.world.plane.steering import climb_angle

SHIPPED = sorted(map(levels.read, paths.LEVELS.glob("*.toml")), key=lambda e: e.level.order)
CAMPAIGN = [entry.id for entry in SHIPPED if entry.section == levels.CAMPAIGN]


def test_the_campaign_covers_every_mode_world_and_aircraft():
    campaign = [entry.level for entry in SHIPPED if entry.id in CAMPAIGN]
    assert len(campaign) >= 12
    assert {level.mode for level in campaign} == {"race", "skim", "landing", "targets"}
    assert len({level.terrain for level in campaign}) == 6
    assert len({level.aircraft for level in campaign}) == 3


@pytest.mark.parametrize("level", CAMPAIGN)
def test_the_autopilots_controls_win_gold_with_no_crash(start, level):
    session = start(level)
    scene = session.scene
    while scene.outcome == "running" and scene.time_s < 200:
        scene.step(scene.mode.autopilot(scene.flyer.plane))
    result = scene.result()
    assert (result.outcome, result.crashes, scene.medal(result)) == ("finished", 0, "gold")
    assert result.unaided
    assert getattr(scene.mode, "missed", 0) == 0
    assert result.score >= 30


def keys_toward(plane, goal):
    offset = goal - plane.position
    turn = math.remainder(heading_of(offset) - heading_of(plane.velocity), math.tau)
    climb = math.atan2(offset.y, math.hypot(offset.x, offset.z)) - climb_angle(plane)
    wishes = {"RIGHT": turn > 0.05, "LEFT": turn < -0.05, "UP": climb > 0.06, "DOWN": climb < -0.1}
    return {key for key, wished in wishes.items() if wished} | {"SPACE"}


@pytest.mark.parametrize("level", CAMPAIGN[:3])
def test_a_clumsy_pilot_finishes(start, level):
    """Keys that are on or off, pressed 250 ms late."""
    session, devices, late = start(level), Devices(Gamepad(print, print)), deque([set()] * 15)
    scene, keymap, passed = session.scene, Keymap(session.scene.BINDINGS, {}), 0
    route = scene.venue.route
    while scene.outcome == "running" and scene.time_s < 200:
        plane = scene.flyer.plane
        while (
            passed < len(route.ways) - 1
            and glm.dot(plane.position - route.places[passed], route.ways[passed]) > 0
        ):
            passed += 1
        late.append(keys_toward(plane, route.place_at(passed + 16) + glm.dvec3(0, 12, 0)))
        devices.held = late.popleft()
        session.advance(1 / 60, lambda: devices.controls(keymap, Settings(), True))
    assert (scene.outcome, scene.crashes) == ("finished", 0)
    assert scene.result().score > 0
    assert level != CAMPAIGN[0] or scene.result().time_s < 60


def test_a_missed_ring_costs_time(start):
    scene = start("first-flight").scene
    while not scene.mode.splits:
        scene.step(Controls(pitch=0.4))
    assert scene.mode.score == pytest.approx(scene.mode.clock_s + MISS_COSTS_S, abs=0.01)


def test_a_crash_loses_the_combo_and_the_run_goes_on(start):
    session = start("lagoon-skim")
    scene = session.scene
    session.play_out(8)
    banked = scene.mode.score
    assert scene.mode.combo > 100
    while scene.wreck is None:
        scene.step(Controls(pitch=-1))
    assert (scene.mode.combo, scene.mode.score, scene.outcome) == (0, banked, "running")
    session.play_out(3)
    assert scene.wreck is None


def test_flying_low_refills_the_boost(start):
    gains = []
    for lift in (0, 900):
        session = start("lagoon-skim")
        session.play_out(8)
        flyer, session.scene.autopilot = session.scene.flyer, False
        flyer.plane.position += glm.dvec3(0, lift, 0)
        flyer.boost_left = 0
        session.advance(0.1)
        gains.append(flyer.boost_left)
    assert gains[0] > 5 * gains[1] > 0


@pytest.mark.parametrize(
    ("fault", "mark"), [({"brake": False}, 2), ({"roll": 0.02}, 1), ({"pitch": 0}, 0)]
)
def test_each_fault_in_a_landing_lowers_its_own_mark(start, fault, mark):
    scene = start("night-approach").scene
    while scene.outcome == "running":
        controls = scene.mode.autopilot(scene.flyer.plane)
        near = (
            scene.flyer.height_m < 12 and scene.mode.strip.local(scene.flyer.pose.position).z > -99
        )
        scene.step(controls._replace(**fault) if near else controls)
    assert scene.outcome == "finished"
    full = [value.split(" / ")[0] == value.split(" / ")[1] for _, value in scene.result().details]
    assert not full[mark]


def test_a_replay_flies_the_same_path_and_a_ghost_keeps_pace(start):
    session = start("first-flight")
    scene = session.scene
    session.play_out(10)
    at_ten = scene.flyer.pose.position
    session.play_out(100)
    result = scene.result()
    scene.watch(result.track)
    session.play_out(10)
    assert glm.distance(scene.flyer.pose.position, at_ten) < 0.1
    session.play_out(100)
    assert scene.mode.splits == pytest.approx(result.splits, abs=0.02)

    scene.restart()
    scene.race(result.track, result.splits)
    scene.autopilot = False
    for _ in range(240):
        scene.step(Controls(brake=True))
    (ghost,) = [item for item in scene.frame(1).items if item.material.opacity < 1]
    assert glm.distance(glm.dvec3(ghost.transform[3]), result.track.pose_at(2).position) < 0.1


def test_the_daily_course_follows_the_date():
    first, again, following = (levels.find("daily", date(2027, 5, day)).level for day in (1, 1, 2))
    assert first == again
    assert first.terrain.seed == 20270501
    assert first.ground != following.ground


def test_a_course_is_the_same_everywhere(start):
    route = start("lake-run").scene.venue.route
    assert np.round(route.points[route.gates[[0, -1]]]).tolist() == [
        [7803, 145, 10494],
        [10222, 40, 4182],
    ]
