import math
from unittest.mock import Mock

import numpy as np
import pytest
from pyglm import glm

from game import loading, paths
from game.loading.loaded import Loaded
from game.scenes.flight.scene import FlightScene
from game.states.editor.entrance import can_be_edited
from game.storage.level_files import levels
from game.ui.hud.lens import Lens
from tests.states.driving import click, drag, fly_by_hand, play, plug, tap, top, until


def opened(app):
    tap(app, "F2")
    assert top(app) == "Editor"
    return app.states[0], app.desk


def put(editor, tool, x, z, kind=None):
    editor.desk.tool = tool
    editor.desk.kinds |= {tool: kind} if kind else {}
    assert editor.tools.place(glm.dvec3(x, 0, z)), editor.game.notices.current()


def spot_of(app, place):
    return Lens(app.canvas, app.desk.camera.view).show(place)[:2]


def choose(app, label):
    menu = app.states[-1].menu
    menu.focus = [row.label for row in menu.rows].index(label)
    app.states[-1].command("accept")


def all_that_is_seen(venue, world):
    return {
        "level": venue.level,
        "route": venue.route.points.tolist(),
        "rings": [(ring.centre, ring.way, ring.radius_m) for ring in world.rings],
        "planes": [(each.aircraft.name, each.position, each.nose) for each in world.flyers],
        "units": [(each.kind, each.position, each.way) for each in world.units],
        "airstrip": world.airstrip,
        "landmarks": [(m.kind, [p.placement for p in m.pieces]) for m in venue.landmarks],
    }


def assert_loads_as_seen(desk):
    desk.save()
    scene = loading.load(levels.read(desk.draft.path)).scene
    seen = all_that_is_seen(desk.preview.venue, desk.preview.flight.world)
    assert all_that_is_seen(scene.venue, scene.flight.world) == seen
    return seen


@pytest.mark.parametrize("land", ["free-flight", "heightmap"])
def test_what_is_saved_loads_to_what_was_seen(app, home, land):
    if land == "heightmap":
        rows, columns = np.indices((121, 121))
        (home / "levels").mkdir()
        heights = 900 + 300 * np.sin(rows / 2) * np.cos(columns / 3)
        heights.astype(">i2").tofile(path := home / "levels" / "N46E007.hgt")
        app.open_file(path)
        until(app, lambda: top(app) == "Fly")
    else:
        play(app, land)
    editor, desk = opened(app)
    x, _y, z = (round(each) for each in desk.preview.things[0].place)
    for step in (1, 2, 3):
        put(editor, "ring", x + 600 * step, z - 150 * step * step)
    editor.tools.resize(3)
    editor.tools.turn(2)
    put(editor, "landmark", x + 900, z + 300, "mast")
    put(editor, "airfield", x + 4000, z)
    desk.edit(lambda edit: (edit.set_mode("landing"), edit.set("sky.time", 17.5)))
    # The land's own landmarks are now those that stay.
    until(app, lambda: desk.is_settled, seconds=1)
    put(editor, "start", x - 100, z + 50)
    seen = assert_loads_as_seen(desk)
    assert [radius_m for *_, radius_m in seen["rings"][:4]] == [26, 26, 32, 26]
    assert seen["planes"][0][1].xz == glm.dvec2(x - 100, z + 50)
    assert glm.distance(seen["airstrip"].place(0, 0, 500).xz, glm.dvec2(x + 4000, z)) < 1e-3
    for kind in ("fighter", "bomber", "tank", "flak"):
        put(editor, "enemy", x + 4000, z + 400 * len(desk.level.unit), kind)
    seen = assert_loads_as_seen(desk)
    assert len(seen["planes"]) == 3 and [kind for kind, *_ in seen["units"]] == ["tank", "flak"]


def test_a_course_is_built_with_the_mouse_tested_given_medals_and_shared(app):
    play(app, "free-flight")
    editor, desk = opened(app)
    start = desk.preview.things[0]
    assert not desk.draft.path.exists()
    editor.hover(spot := spot_of(app, start.place * (1, 0, 1) + (-60, 0, -700)))
    aimed_at = editor.cursor.target
    click(app, spot)
    ring = desk.selected
    assert glm.distance(ring.place.xz, aimed_at.xz) < 1 and desk.level.mode == "race"

    grip = glm.vec2(spot_of(app, ring.place))
    drag(app, grip, grip - (30, 0))
    assert desk.selected.place.x < ring.place.x - 20 and desk.selected.height_m == ring.height_m
    tap(app, "U")
    assert desk.selected == ring

    # With nothing in hand, a click pauses and resumes as it does everywhere.
    tap(app, "_1")
    for shown in ("Editor", "LevelMenu", "Editor"):
        click(app, (200, 150))
        assert top(app) == shown

    tap(app, "F2")
    until(app, lambda: top(app) == "Fly")
    fly_by_hand(scene := app.states[0].scene)
    until(app, lambda: top(app) == "Results")
    assert opened(app)[1] is desk
    tap(app, "ESCAPE")
    choose(app, "Medals from my best run")
    until(app, lambda: desk.level.medals)
    assert desk.level.medals.gold == scene.result().score
    choose(app, "Share")
    until(app, lambda: list(paths.to_share().glob("*.ridge")))
    shared = levels.read(next(paths.to_share().glob("*.ridge")))
    assert shared.level.medals == desk.level.medals and shared.shared_run
    tap(app, "ESCAPE", "ESCAPE", "U", "U")
    assert desk.level.mode == "free"


def test_a_gamepad_is_enough_and_quitting_loses_nothing(app):
    play(app, "free-flight")
    pad = plug(app)

    def press(*buttons):
        for button in buttons:
            pad.on_button_press(None, button)
            app.tick(0.02)
            pad.on_button_release(None, button)

    press("start")
    choose(app, "Editor")
    desk = app.desk
    desk.camera.look(-0.3, 0.1)
    press("a")
    ring = desk.selected
    pad.on_dpad_motion(None, (1, 0))
    assert desk.selected.height_m == ring.height_m + 5
    # The stick moves the camera, and leaves the panel alone.
    eye = desk.camera.view.eye
    pad.on_dpad_motion(None, (0, 0))
    pad.on_stick_motion(None, "leftstick", (1, 0))
    app.tick(0.1)
    assert glm.distance(eye, desk.camera.view.eye) > 5
    assert desk.selected.height_m == ring.height_m + 5
    press("x")
    assert not desk.level.course.rings
    press("back")
    app.close()
    assert levels.find("my-level-1").level.course.rings[0][2] == ring.height_m + 5


def test_dropped_rings_can_be_taken_back_and_keep_their_height_over_drained_water(app):
    scene = play(app, "free-flight")
    tap(app, "L")
    terrain = scene.terrain
    row, column = np.unravel_index(terrain.heights.argmin(), terrain.heights.shape)
    places = [glm.dvec3(column * 10 + 150 * step, 400, row * 10) for step in range(3)]
    for place in places:
        scene.workshop.drop_ring(scene.player.flyer.pose._replace(position=place))
    assert terrain.heights.min() < -10 and not terrain.water
    tap(app, "U")
    editor, desk = opened(app)
    rings = desk.preview.flight.world.rings
    for ring, place in zip(rings, places[:2], strict=True):
        assert math.dist(ring.centre, place) < 2

    # A change that would not load is refused, with the reason.
    before = desk.draft.table
    assert not editor.tools.place(places[1] + 10)
    assert desk.draft.table is before and "50 m or more apart" in app.notices.current()[-1]


def test_the_career_cannot_be_edited():
    assert not can_be_edited(Loaded(levels.find("island-strip"), Mock(FlightScene)))
    assert can_be_edited(Loaded(levels.find("canyon"), Mock(FlightScene)))
