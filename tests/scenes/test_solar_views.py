"""The solar system's views and lessons, as they are drawn."""

import json
import math
from datetime import UTC, datetime

import astronomy
import numpy as np
import pytest
from pyglm import glm

from game import loading, paths
from game.errors import PlayerError
from game.geometry.transforms import FORWARD, angle_between
from game.loading.solar import find_place
from game.scenes.solar import sight
from game.scenes.solar.recipe import Shot
from game.scenes.solar.scale import SkySystem
from game.storage.level_files import levels
from game.world.controls import HANDS_OFF, STEP_S
from game.world.space import eclipses, ephemeris

LESSONS = [entry for entry in map(levels.find, levels.level_files()) if entry.level.solar.step]
MOON = {"view_from": "Earth", "look_at": "Moon", "fov_deg": 0.7}


@pytest.fixture(scope="module")
def loaded():
    return loading.load(levels.find("solar-system")).scene


@pytest.fixture
def showing(loaded):
    """One scene serves all, as its maps are slow to read."""

    def show(*shots, **keys):
        loaded.shots = list(shots) or [Shot(**{"date": "2027-01-04"} | keys)]
        loaded.begin_step(0)
        return loaded

    return show


def run(scene, seconds):
    for _ in range(round(seconds / STEP_S)):
        scene.step(HANDS_OFF)


def labels(scene):
    view = scene.viewer.view()
    spots = {m.label: view.project(m.place, 16 / 9) for m in scene.readouts().markers if m.label}
    return {k: (x, y) for k, (x, y, depth) in spots.items() if depth > 0 and max(x * x, y * y) < 1}


@pytest.mark.parametrize(
    ("date", "lit_side"), [("2025-05-01", 1), ("2025-05-08", 1), ("2025-05-20 12:00", -1)]
)
def test_the_drawn_moon_has_the_true_phase_and_size(showing, develop, date, lit_side):
    scene = showing(date=date, **MOON)
    frame = scene.frame(1)
    frame.items, frame.stars = [item for item in frame.items if item.is_solid], None
    frame.ambient = (0, 0, 0)
    lit = develop(frame, size=(240, 200)).max(-1) > 8
    true = astronomy.Illumination(astronomy.Body.Moon, astronomy.Time(scene.clock.days))
    radius_px = math.degrees(1737.4 / (true.geo_dist * astronomy.KM_PER_AU)) / 0.7 * 200
    assert lit.sum() / (math.pi * radius_px**2) == pytest.approx(true.phase_fraction, abs=0.02)
    assert np.sign(np.argwhere(lit)[:, 1].mean() - 120) == lit_side


def test_the_inset_shows_the_phase_from_the_earth_whatever_the_camera(showing, develop):
    scene = showing(date="2025-05-04 13:52", look_at="Mars", inset="Moon", bodies=("Sun",))
    picture = develop(scene.frame(1))
    assert picture[80:92, 70:82].mean() > 3 * picture[80:92, 50:62].mean()


def test_an_eclipsed_moon_is_copper(showing, develop):
    red, green, blue = develop(showing(date="2025-03-14 06:58", **MOON).frame(1))[
        70:110, 140:180
    ].mean((0, 1))
    assert red > 60 and red > 1.8 * green > 1.8 * blue


def test_in_a_partial_eclipse_the_lit_part_stands_out(showing, develop):
    picture = develop(showing(date="2025-03-14 05:50", **MOON).frame(1))[50:130, 120:200]
    shaded, lit = picture[55:, :25].mean((0, 1)), picture[:25, 55:].mean((0, 1))
    assert lit[2] > 3 * shaded[2] and lit[0] < 1.3 * lit[2]


def test_the_ground_has_day_night_totality_and_a_horizon(showing, develop):
    def seen(date, **keys):
        place = {"view_from": "ground", "place": (32.78, -96.8), "look_deg": (180, 10)}
        scene = showing(date=date, **place | keys)
        picture = develop(scene.frame(1))
        return picture[:30].mean((0, 1)), picture[-30:].mean((0, 1)), labels(scene)

    (sky, land, by_day), (dark, _, at_night) = seen("2024-04-07 18:42"), seen("2024-04-08 08:00")
    assert sky.argmax() == 2 and land.argmax() == 1
    assert sky[2] > 2 * seen("2024-04-08 18:42")[0][2] > 4 * dark[2]
    assert seen("2024-04-07 18:42", daylight=False)[0][2] < 30
    assert by_day.keys() == {"South-east", "South", "South-west"}
    assert by_day["South-east"][0] < 0 < by_day["South-west"][0]
    assert "Antares" in at_night and "Alpha Centauri" not in at_night


def test_one_who_follows_a_body_that_has_set_is_told(showing):
    statuses = [
        showing(view_from="ground", look_at="Sun", date=f"2027-01-04 {time}").readouts().status
        for time in ("12:00", "22:00")
    ]
    assert statuses == ["", "Below the horizon"]


def test_saturns_terminator_has_no_teeth(showing, develop):
    # At a solstice it crosses the mesh aslant.
    scene = showing(date="2032-10-01", look_at="Saturn", look_deg=(178, 0), distance_radii=3)
    frame = scene.frame(1)
    (globe,) = frame.items = [item for item in frame.items if "SATURN" in item.shader.defines]
    # Without the rings' shadow.
    globe.shader = globe.shader._replace(defines=("CASTERS 0",))
    frame.ambient, frame.sprites, frame.stars = (0, 0, 0), frame.sprites[:0], None
    lit = develop(frame, "medium", (500, 400)).max(-1) > 12
    rows = np.arange(80, 320)
    edge = np.abs(np.diff(lit[rows, 200:300].astype(int))).argmax(1)
    assert edge.min() > 0
    assert np.abs(edge - np.polyval(np.polyfit(rows, edge, 2), rows)).max() < 1.2


def test_a_hidden_body_has_no_label(showing):
    def names(date):
        return labels(showing(date=date, view_from="Earth", look_at="Jupiter", fov_deg=0.05))

    # In front of Jupiter, and then behind its very edge.
    assert "Io" in names("2025-01-08 06:30") and "Io" not in names("2025-01-09 02:50")
    scene = showing(look_at="Jupiter", distance_radii=1.3)
    system = scene.viewer.system
    scene.viewer.camera.fly_to("Jupiter", system, system.places["Jupiter"])
    run(scene, 3)
    assert "Sun" not in [marker.label for marker in scene.readouts().markers]


@pytest.mark.parametrize("true_scale", [False, True])
def test_the_whole_system_is_all_in_view(showing, true_scale):
    frame = showing(true_scale=true_scale).frame(1)
    spots = [frame.view.project(glm.dvec3(*row[:3]), 4 / 3) for row in frame.lines]
    assert len(spots) > 800 and 0.6 < max(max(abs(x), abs(y)) for x, y, _ in spots) < 1


def test_a_typed_time_stays_put_and_shows_the_day_side(showing):
    scene = showing(look_at="Earth")
    scene.actions["date"]()
    scene.cues.pop().prompt.answer("2027-07-04 06:58")
    run(scene, 1)
    assert scene.clock.moment == datetime(2027, 7, 4, 6, 58, 1, tzinfo=UTC)
    earth = scene.viewer.system.places["Earth"]
    assert angle_between(scene.viewer.view().eye - earth, -earth) < math.radians(75)


def test_axes_equators_and_the_ecliptic_are_where_they_belong(showing):
    def lines(key):
        scene = showing(look_at="Earth", bodies=("Earth",), orbits=False, **{key: True})
        return scene.frame(1).lines[:, :3] - scene.viewer.system.places["Earth"].to_tuple()

    pole = glm.normalize(glm.dvec3(*lines("axes")[-1]))
    assert math.degrees(math.acos(pole.y)) == pytest.approx(23.44, abs=0.01)
    assert np.abs(lines("equators") @ pole.to_tuple()).max() < 1e-6
    assert np.abs(lines("ecliptic")[:, 1]).max() < 0.01


def test_the_telescope_follows_zooms_and_lets_go(showing):
    scene = showing(look_at="Mars", speed=86_400)
    scene.actions["from body"]()
    scene.fly_to("Earth")
    scene.actions["close up"]()
    scene.actions["trail"]()
    run(scene, 3)
    view, sky = scene.viewer.view(), scene.viewer.sky
    assert angle_between(view.rotation * FORWARD, sky.offsets["Earth"]) < 1e-7
    assert view.fov_deg < 0.02 and len(scene.frame(1).lines) > 2
    scene.drag(90, 0)
    assert scene.viewer.subject == ""
    assert labels(scene)["Earth"] == pytest.approx((90 / 640, 0), abs=0.01)


@pytest.mark.parametrize("entry", LESSONS, ids=lambda entry: entry.id)
def test_each_step_of_a_lesson_runs_to_its_end_and_keeps_its_subject_in_view(showing, entry):
    scene = showing(*entry.level.solar.shots())
    for shot in scene.shots:
        assert scene.readouts().caption.text == shot.say != ""
        if (until := scene.clock.until) is not None:
            assert 5 < (until - scene.clock.days) * 86_400 / shot.speed < 20
            scene.clock.days = until - shot.speed / 86_400 * 0.05
            run(scene, 0.1)
            assert (scene.clock.days, scene.clock.stopped) == (until, True)
        assert scene.frame(1).items
        for name in {*shot.trails, shot.sight_line} - {"nothing"}:
            assert name in labels(scene)
        scene.actions["next caption"]()
    scene.actions["previous caption"]()
    assert scene.step_index == len(scene.shots) - 2


def test_a_lesson_that_is_left_to_itself_goes_on_and_date_moves_its_start(command):
    def earth(*words):

        return json.loads(command("simulate", "moon-phases", "--json", *words)[1])["bodies"][
            "Earth"
        ]

    def true(date):
        x, y, z = ephemeris.states_at(ephemeris.days_of(datetime.fromisoformat(date)))["Earth"][2]
        return pytest.approx([x, -z, y], abs=1e-6)

    assert earth("--seconds", 21) == true("2025-04-27T19:32Z")
    assert earth("--seconds", 0, "--date", "1999-01-01") == true("1999-01-01T00:00Z")


@pytest.mark.parametrize(
    "keys",
    [
        {"look_at": "Saturn", "true_scale": True, "axes": True, "speed": -60, "say": "Rings"},
        {"look_at": "Moon", "eye_radii": (3, 9, 1), "look_deg": (10, -20)},
        {"view_from": "ground", "place": (-33.9, 151.2), "trails": ("Moon",), "speed": 0},
        {"view_from": "Io", "look_at": "Jupiter", "fov_deg": 30},
    ],
)
def test_a_saved_view_opens_as_it_was(showing, home, keys):
    scene = showing(**keys)
    scene.scroll(2)
    run(scene, 2)
    scene.clock.days = ephemeris.days_of(scene.clock.moment)
    before = scene.viewer.view()
    rate, shown = scene.clock.rate, scene.shown
    scene.actions["save"]()
    entry = levels.read(home / "levels" / "my-sky-1.toml")
    after = showing(*entry.level.solar.shots()).viewer.view()
    assert not entry.notices and scene.clock.rate == rate
    assert (scene.shown.say, scene.shown.trails) == (shown.say, shown.trails)
    assert glm.distance(after.eye, before.eye) < 1e-4
    assert angle_between(after.rotation * FORWARD, before.rotation * FORWARD) < 1e-5
    assert after.fov_deg == pytest.approx(before.fov_deg, rel=1e-4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('date = "soon"', "not a date"),
        ("date = 1610-01-07", "outside the years"),
        ('look_at = "Marz"', "mars"),
        ('view_from = "ground"\nlook_at = "Earth"', "another body"),
        ("date = 2025-01-01\n[[solar.step]]\n[[solar.step]]\nuntil = 2024-01-01", "step 2"),
        ("[[solar.step]]\nfov = 3", "fov"),
        ("speed = nan", "speed"),
    ],
)
def test_a_faulty_lesson_is_explained(command, tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(f'scene = "solar"\n[solar]\n{text}')
    status, _, err = command("check", tmp_path / "a.toml")
    assert status and cause in err and "Traceback" not in err


def test_the_manual_names_every_key_and_its_lesson_loads(command, tmp_path):
    page = (paths.ROOT / "docs" / "solar-system.md").read_text("utf-8")
    assert [key for key in Shot.__struct_fields__ if f"`{key}`" not in page] == []
    (tmp_path / "venus.toml").write_text(page.split("```")[1].removeprefix("toml"))
    assert command("simulate", tmp_path / "venus.toml", "--seconds", 21)[::2] == (0, "")


def test_a_place_is_found_by_its_coordinates_or_its_name():
    assert find_place("48.86 N, 2.35 E") == (48.86, 2.35)
    assert find_place("sydney") == (-33.87, 151.21)
    assert find_place("everest") == pytest.approx((28, 86.9), abs=0.1)
    with pytest.raises(PlayerError, match="not coordinates"):
        find_place("")


def test_the_moons_phase_is_named(showing):
    def phase(day):
        card = showing(date=f"2025-05-{day}:00:00Z", **MOON).readouts().card
        return dict(card.rows)["Phase"].split(",")[0]

    waxing = ["Waxing crescent", "First quarter", "Waxing gibbous", "Full moon"]
    assert list(map(phase, ("01T00", "04T14", "08T00", "12T17"))) == waxing
    waning = ["Waning gibbous", "Last quarter", "Waning crescent", "New moon"]
    assert list(map(phase, ("16T00", "20T12", "24T00", "27T00"))) == waning


def test_on_the_ground_the_list_says_what_has_set(showing):
    scene = showing(date="2025-04-30T20:00:00Z", view_from="ground")
    scene.actions["list"]()
    marks = {row.label: row.value() for row in scene.readouts().panel}
    scene.actions["list"]()
    assert (marks["Sun"], marks["Moon"], marks["Earth"]) == ("Below the horizon", "", "")


@pytest.mark.parametrize("time", ["17:00", "18:00", "18:42"])
def test_an_enlarged_sun_is_covered_just_as_far_as_the_true_one(showing, time):
    sky = showing(date=f"2024-04-08 {time}", view_from="ground", place=(32.78, -96.8)).viewer.sky
    large = SkySystem(sky, {"Sun": 12, "Moon": 12})
    sun, moon = (large.radii[name] / glm.length(large.places[name]) for name in ("Sun", "Moon"))
    apart = angle_between(large.places["Sun"], large.places["Moon"])
    assert sun == pytest.approx(12 * sky.size("Sun"))
    assert eclipses.covered_share(sun, moon, apart) == pytest.approx(sky.sun_covered(), abs=0.005)


def test_leaving_out_covered_bodies_changes_no_pixel(showing, develop, monkeypatch):
    scene = showing(look_at="Jupiter", distance_radii=2.9, look_deg=(318, 0))
    frame = scene.frame(1)
    monkeypatch.setattr(sight, "is_covered", lambda *_: False)
    whole = scene.frame(1)
    assert len(frame.items) < len(whole.items)
    assert np.array_equal(develop(frame), develop(whole))
