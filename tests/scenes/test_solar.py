import json
import math
from datetime import UTC, datetime

import astronomy
import numpy as np
import pytest
from pyglm import glm

from game import dates
from game.errors import PlayerError
from game.geometry.transforms import UP, angle_between, heading_of
from game.world.controls import Controls
from game.world.space import eclipses, ephemeris
from game.world.space.bodies import AU_KM, BODIES, BY_NAME


@pytest.fixture
def solar(start):
    session = start("solar-system")
    session.scene.go_to(datetime(2027, 1, 4, tzinfo=UTC))
    return session


@pytest.mark.parametrize("moment", ["1950-03-01T00:00", "2049-11-30T18:30"])
def test_simulate_reports_ecliptic_positions(command, moment):
    _, out, _ = command("simulate", "solar-system", "--date", moment, "--seconds", 0, "--json")
    bodies, time = json.loads(out)["bodies"], astronomy.Time.Parse(moment + "Z")
    assert len(bodies) == 15
    for name in ("Mercury", "Earth", "Moon", "Pluto"):
        true = astronomy.RotateVector(
            astronomy.Rotation_EQJ_ECL(), astronomy.HelioVector(astronomy.Body[name], time)
        )
        assert bodies[name] == pytest.approx([true.x, true.y, true.z], abs=1e-6)


@pytest.mark.parametrize("body", BODIES[1:], ids=lambda body: body.name)
def test_orbits_tilts_and_spins_agree_with_the_fact_sheets(body):
    now, later = (ephemeris.states_at(9000 + days) for days in (0, 0.01))
    (ellipse,) = ephemeris.ellipses([body.name], now, np.linspace(0, math.tau, 721))
    near, far = np.percentile(np.linalg.norm(ellipse, axis=1), (0, 100)) * AU_KM
    assert (near + far) / 2 == pytest.approx(body.orbit_km, rel=0.02)
    assert (far - near) / (far + near) == pytest.approx(body.eccentricity, abs=0.02)

    turned = glm.dquat(later[body.name].axes * glm.transpose(now[body.name].axes))
    spin = glm.dvec3(turned.x, turned.y, turned.z) * math.copysign(1, turned.w)
    assert 0.24 * math.pi / math.asin(glm.length(spin)) == pytest.approx(
        abs(body.day_hours), rel=0.025
    )
    normal = glm.normalize(glm.cross(now[body.name].offset, now[body.name].velocity))
    assert math.degrees(math.acos(min(1, glm.dot(glm.normalize(spin), normal)))) == pytest.approx(
        body.tilt_deg, abs=0.6
    )
    pole = now["Jupiter"].axes * UP if body.parent == "Jupiter" else UP
    assert math.degrees(angle_between(normal, pole)) == pytest.approx(body.inclination_deg, abs=0.2)


def test_the_moons_shadow_is_drawn_in_egypt(solar, develop):
    scene = solar.scene
    scene.actions["eclipse"]()
    solar.play_out(3)
    scene.clock.days = ephemeris.days_of(datetime(2027, 8, 2, 10, 7, tzinfo=UTC))
    frame = solar.frame()
    (earth,) = [item for item in frame.items if "EARTH" in item.shader.defines]
    frame.items, frame.sprites = [earth], frame.sprites[:0]
    shaded = develop(frame, size=(900, 900)).sum(-1)
    earth.shader = earth.shader._replace(defines=("CASTERS 0", "EARTH"))
    light = (shaded + 9) / (develop(frame, size=(900, 900)).sum(-1) + 9)
    row, column = np.argwhere(light < light.min() + 0.03).mean(0) + 0.5

    def pixel(latitude, longitude):
        # The map's latitudes are those of a sphere, which is then flattened.
        up, around = math.radians(latitude), math.radians(longitude)
        local = glm.dvec4(
            math.cos(up) * math.cos(around), math.sin(up), -math.cos(up) * math.sin(around), 1
        )
        x, y, _ = frame.view.project(glm.dvec3(earth.transform * local), 1)
        return (1 + x) * 450, (1 - y) * 450

    assert light.min() < 0.3
    assert math.dist((column, row), pixel(25.5, 33.2)) < 0.4 * math.dist(
        pixel(25.5, 33.2), pixel(26.5, 33.2)
    )


@pytest.mark.parametrize("true_scale", [False, True])
@pytest.mark.parametrize("days_on", [0, 0.03, 0.4, 0.9, 1.3, 2.2])
def test_the_camera_arrives_and_never_enters_a_body(solar, true_scale, days_on):
    scene = solar.scene
    scene.clock.days += days_on
    scene.show("true_scale", true_scale)
    for body in BODIES:
        scene.actions["next"]()
        for _ in range(30):
            solar.advance(0.1)
            assert (
                scene.viewer.system.distance_to_surface(
                    scene.viewer.camera.view(scene.viewer.system).eye
                )
                > 0
            )
        x, y, depth = scene.viewer.camera.view(scene.viewer.system).project(
            scene.viewer.system.places[body.name], 1
        )
        assert (x, y) == pytest.approx((0, 0), abs=0.1)
        assert depth < 7 * scene.viewer.system.radii[body.name]
        assert scene.readouts().card.title == body.name
    for _ in range(100):
        solar.advance(0.1, lambda: Controls(pitch=1))
        assert (
            scene.viewer.system.distance_to_surface(
                scene.viewer.camera.view(scene.viewer.system).eye
            )
            > 0
        )


def test_the_milky_way_is_as_bright_beside_the_sun(solar):
    solar.scene.fly_to("Sun")
    solar.play_out(3)
    (band,) = [item for item in solar.frame().items if "MILKY_WAY" in item.shader.defines]
    assert band.shader.values["tint"] == (1, 1, 1)


def test_dragging_keeps_the_distance_and_the_wheel_changes_it(solar):
    scene = solar.scene

    def offset():
        solar.play_out(3)
        return solar.frame().view.eye - scene.viewer.system.places["Mars"]

    scene.fly_to("Mars")
    before = offset()
    scene.drag(150, 60)
    dragged = offset()
    scene.scroll(2)
    assert glm.length(dragged) == pytest.approx(glm.length(before))
    assert glm.dot(dragged, UP) > glm.dot(before, UP)
    assert math.remainder(heading_of(dragged) - heading_of(before), math.tau) == pytest.approx(0.9)
    assert glm.length(offset()) < 0.8 * glm.length(before)


def test_true_scale_is_true(solar):
    solar.scene.actions["scale"]()
    solar.play_out(4)
    system = solar.scene.viewer.system
    true = glm.length(system.states["Moon"].offset) * AU_KM / BY_NAME["Earth"].radius_km
    assert glm.distance(system.places["Moon"], system.places["Earth"]) / system.radii[
        "Earth"
    ] == pytest.approx(true)


def test_the_sun_can_be_switched_off(solar, develop):
    solar.scene.fly_to("Pluto")
    solar.play_out(3)
    lit = develop(solar.frame())[80:100, 150:170].mean()
    solar.scene.actions["sunlight"]()
    assert lit > 2 * develop(solar.frame())[80:100, 150:170].mean() > 20


@pytest.mark.parametrize(
    ("text", "cause"),
    [("soon", "not a date"), ("2027-02-30", "not a date"), ("0001-01-01", "outside")],
)
def test_a_bad_date_is_explained(text, cause):
    with pytest.raises(PlayerError, match=cause):
        dates.parse(text)


@pytest.mark.parametrize(
    ("actions", "hours"),
    [((), 1), (("faster",), 6), (("slower",), 1 / 6), (("backward",), -1), (("stop",), 0)],
)
def test_time_runs_at_the_chosen_speed_and_the_chosen_way(solar, actions, hours):
    before = solar.scene.clock.days
    for action in actions:
        solar.scene.actions[action]()
    solar.play_out(1)
    assert (solar.scene.clock.days - before) * 24 == pytest.approx(hours)


def test_a_place_inside_a_body_is_pushed_out_of_it(solar):
    system = solar.scene.viewer.system
    centre, radius = system.places["Mars"], system.radii["Mars"]
    pushed = system.pushed_outside(centre + glm.dvec3(radius / 2, 0, 0), 1.2)
    assert list(pushed - centre) == pytest.approx([1.2 * radius, 0, 0], abs=1e-6)


def test_sunlight_reaches_the_moving_earth_20_arcseconds_from_ahead():
    states = ephemeris.states_at(9000)
    earth = states["Earth"]
    seen = earth.axes * eclipses.shadows_on(BY_NAME["Earth"], states).sun
    ahead = glm.dot(seen + glm.normalize(earth.from_sun), glm.normalize(earth.velocity))
    assert math.degrees(ahead) * 3600 == pytest.approx(20.5, abs=0.5)


def test_the_card_gives_a_bodys_facts_in_fitting_units(solar):
    solar.scene.fly_to("Venus")
    assert dict(solar.scene.readouts().card.rows) == {
        "From the Sun": "0.719 AU",
        "Year": "224.7 days",
        "Eccentricity": "0.007",
        "Inclination": "3.4°",
        "Day (one turn)": "243.0 days, backward",
        "Tilt": "177.4°",
        "Radius": "6,052 km",
        "Mass": "4.87 × 10²⁴ kg",
    }


def test_a_drag_turns_the_view_less_close_to_the_surface(solar):
    scene = solar.scene

    def heading():
        solar.play_out(3)
        return heading_of(solar.frame().view.eye - scene.viewer.system.places["Mars"])

    scene.fly_to("Mars")
    scene.scroll(30)
    before = heading()
    scene.drag(500, 0)
    assert 0.1 < math.remainder(heading() - before, math.tau) < 0.4
