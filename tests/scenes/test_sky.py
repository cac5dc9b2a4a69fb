"""The sky from a body and from the ground, against astronomy-engine's own answers."""

import math

import astronomy
import pytest
from pyglm import glm

from game.geometry.transforms import angle_between
from game.scenes.solar.sky_camera import look_deg_of
from game.world.globe import Location
from game.world.space import eclipses, ephemeris
from game.world.space.bodies import BY_NAME
from game.world.space.observer import Observer, Sky
from game.world.space.trail import Trail

ARCSECOND = math.radians(1 / 3600)
DALLAS = Location(32.78, -96.8)


def sky_at(time, body="Earth", place=None):
    return Sky(Observer(body, place), ephemeris.states_at(time.ut))


def in_game_axes(vector):
    return ephemeris.FROM_EQUATORIAL * glm.dvec3(vector.x, vector.y, vector.z)


@pytest.mark.parametrize("place", [DALLAS, Location(-33.87, 151.21), Location(89.9, 10)])
@pytest.mark.parametrize("days", [-18000.3, 9200.77])
def test_altitudes_and_azimuths_are_true_to_two_arcseconds(place, days):
    time, there = astronomy.Time(days), astronomy.Observer(*place)
    sky = sky_at(time, place=place)
    for name in ("Sun", "Moon", "Mercury", "Mars", "Neptune"):
        seen = astronomy.Equator(astronomy.Body[name], time, there, ofdate=True, aberration=True)
        true = astronomy.Horizon(time, there, seen.ra, seen.dec, astronomy.Refraction.Airless)
        azimuth, altitude = look_deg_of(glm.transpose(sky.axes) * sky.offsets[name], on_ground=True)
        assert altitude == pytest.approx(true.altitude, abs=2 / 3600)
        across = math.remainder(azimuth - true.azimuth, 360) * math.cos(math.radians(altitude))
        assert abs(across) < 2 / 3600


def test_the_earth_from_mars_is_where_its_light_left_it():
    time = astronomy.Time(9000)
    true = astronomy.BackdatePosition(time, astronomy.Body.Mars, astronomy.Body.Earth, True)
    assert angle_between(sky_at(time, "Mars").offsets["Earth"], in_game_axes(true)) < ARCSECOND


def test_jupiters_moons_are_seen_as_they_were_when_their_light_set_out():
    time = astronomy.Time(9000)
    sky = sky_at(time)
    then = time.AddDays(-glm.length(sky.offsets["Jupiter"]) / astronomy.C_AUDAY)
    true = in_game_axes(astronomy.JupiterMoons(then).io)
    assert angle_between(sky.offsets["Io"] - sky.offsets["Jupiter"], true) < math.radians(0.1)


@pytest.mark.parametrize("name", ["Moon", "Venus", "Mars"])
def test_phases_and_brightness_agree(name):
    for days in range(9000, 9600, 47):
        sky, time = sky_at(astronomy.Time(days)), astronomy.Time(days)
        true = astronomy.Illumination(astronomy.Body[name], time)
        assert sky.lit_share(name) == pytest.approx(true.phase_fraction, abs=0.001)
        if true.phase_fraction > 0.9 and name != "Moon":
            assert sky.magnitude(name) == pytest.approx(true.mag, abs=0.7)


@pytest.mark.parametrize("place", [DALLAS, Location(40.71, -74.01), Location(34.05, -118.24)])
def test_the_eclipse_of_2024_covers_as_much_as_it_should(place):
    true = astronomy.SearchLocalSolarEclipse(astronomy.Time(8860), astronomy.Observer(*place))
    assert sky_at(true.peak.time, place=place).sun_covered() == pytest.approx(
        true.obscuration, abs=0.003
    )
    assert sky_at(true.partial_begin.time.AddDays(-0.001), place=place).sun_covered() == 0


def test_the_moon_is_in_the_umbra_only_in_a_lunar_eclipse():
    peak = astronomy.SearchLunarEclipse(astronomy.Time(9190)).peak.ut
    sunshine = [
        eclipses.sunshine_on(BY_NAME["Moon"], ephemeris.states_at(peak + days))
        for days in (0, 0.08, 29.5)
    ]
    assert sunshine[0] == 0 < sunshine[1] < sunshine[2] == 1


@pytest.mark.parametrize("days", [9303, 9486])
def test_the_day_lasts_from_sunrise_to_sunset(days):
    there, sun = astronomy.Observer(51.5, 0), astronomy.Body.Sun
    rise, fall = (
        astronomy.SearchRiseSet(sun, there, way, astronomy.Time(days - 0.5), 1).ut
        for way in (astronomy.Direction.Rise, astronomy.Direction.Set)
    )
    hours = sky_at(astronomy.Time(days), place=Location(51.5, 0)).daylight_hours()
    assert hours == pytest.approx((fall - rise) * 24, abs=0.02)


def test_the_trail_of_mars_turns_back_only_as_seen_from_the_earth():
    def turns(body):
        trail = Trail("Mars", Observer(body), since_days=9040)
        longitudes = [look_deg_of(way)[0] for way in trail.ways(9260)]
        triples = zip(longitudes, longitudes[1:], longitudes[2:], strict=False)
        return [round(b) for a, b, c in triples if (b - a) * (c - b) < 0]

    assert (turns("Earth"), turns("Sun")) == ([126, 107], [])


def test_a_trail_runs_backward_too_and_has_its_months():
    trail = Trail("Mars", Observer("Earth"), since_days=9200)
    assert look_deg_of(trail.ways(9100)[-1])[0] == pytest.approx(126, abs=1)
    assert [first.month for first, _way in trail.months(9100)] == [12, 1, 2, 3]
    assert [first.month for first, _way in trail.months(9260)] == [5, 4]
    assert len(trail.ways(20_000)) == 400
