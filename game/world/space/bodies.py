"""The Sun, the planets and the large moons. The figures are NASA's, rounded."""

from typing import NamedTuple

from game.i18n import N_

AU_KM = 149_597_870.7


class Body(NamedTuple):
    # Its id, as astronomy-engine and `simulate` spell it. Players see the label.
    name: str
    label: str
    parent: str
    radius_km: float
    mass_kg: float
    # The mean distance from its parent.
    orbit_km: float
    year_days: float
    # One turn against the stars. Negative is backward.
    day_hours: float
    tilt_deg: float
    eccentricity: float
    flattening: float
    # Of its orbit to the ecliptic, or to Jupiter's equator for that planet's moons.
    inclination_deg: float
    # The geometric one.
    albedo: float
    # In the readable scale.
    shown_radius: float
    shown_orbit: float
    colour: str
    air: str = "#000000"

    @property
    def is_moon(self) -> bool:
        return self.parent not in ("", "Sun")

    @property
    def planet(self) -> str:
        """Its parent if it is a moon, or else itself."""
        return self.parent if self.is_moon else self.name


# fmt: off
BODIES = (
    Body(
        name="Sun", label=N_("Sun"), parent="", radius_km=695_700, mass_kg=1.9885e30,
        orbit_km=1, year_days=0, day_hours=609.12, tilt_deg=7.25,
        eccentricity=0, flattening=0, inclination_deg=0, albedo=0,
        shown_radius=9, shown_orbit=1, colour="#ffd9a0",
    ),
    Body(
        name="Mercury", label=N_("Mercury"), parent="Sun", radius_km=2440.5, mass_kg=3.301e23,
        orbit_km=57.91e6, year_days=87.97, day_hours=1407.6, tilt_deg=0.03,
        eccentricity=0.2056, flattening=0, inclination_deg=7.0, albedo=0.14,
        shown_radius=1.7, shown_orbit=19, colour="#b0a598",
    ),
    Body(
        name="Venus", label=N_("Venus"), parent="Sun", radius_km=6051.8, mass_kg=4.867e24,
        orbit_km=108.21e6, year_days=224.7, day_hours=-5832.6, tilt_deg=177.36,
        eccentricity=0.0068, flattening=0, inclination_deg=3.39, albedo=0.69,
        shown_radius=2.7, shown_orbit=29, colour="#ecd9a8", air="#a08a58",
    ),
    Body(
        name="Earth", label=N_("Earth"), parent="Sun", radius_km=6378.1, mass_kg=5.972e24,
        orbit_km=149.6e6, year_days=365.26, day_hours=23.934, tilt_deg=23.44,
        eccentricity=0.0167, flattening=0.00335, inclination_deg=0, albedo=0.43,
        shown_radius=2.8, shown_orbit=40, colour="#6fa8ff", air="#4d94ff",
    ),
    Body(
        name="Moon", label=N_("Moon"), parent="Earth", radius_km=1737.4, mass_kg=7.346e22,
        orbit_km=384_400, year_days=27.322, day_hours=655.72, tilt_deg=6.68,
        eccentricity=0.0549, flattening=0, inclination_deg=5.15, albedo=0.12,
        shown_radius=0.75, shown_orbit=5, colour="#c8c8c8",
    ),
    Body(
        name="Mars", label=N_("Mars"), parent="Sun", radius_km=3396.2, mass_kg=6.417e23,
        orbit_km=227.96e6, year_days=686.98, day_hours=24.623, tilt_deg=25.19,
        eccentricity=0.0935, flattening=0.00589, inclination_deg=1.85, albedo=0.17,
        shown_radius=2.1, shown_orbit=53, colour="#e08a5a", air="#6b452e",
    ),
    Body(
        name="Jupiter", label=N_("Jupiter"), parent="Sun", radius_km=71_492, mass_kg=1.898e27,
        orbit_km=778.48e6, year_days=4332.6, day_hours=9.925, tilt_deg=3.13,
        eccentricity=0.0487, flattening=0.06487, inclination_deg=1.3, albedo=0.54,
        shown_radius=6, shown_orbit=87, colour="#e0bc92",
    ),
    Body(
        name="Io", label=N_("Io"), parent="Jupiter", radius_km=1821.5, mass_kg=8.932e22,
        orbit_km=421_800, year_days=1.769, day_hours=42.46, tilt_deg=0,
        eccentricity=0.004, flattening=0, inclination_deg=0.04, albedo=0.62,
        shown_radius=0.6, shown_orbit=8, colour="#e8d860",
    ),
    Body(
        name="Europa", label=N_("Europa"), parent="Jupiter", radius_km=1560.8, mass_kg=4.8e22,
        orbit_km=671_100, year_days=3.551, day_hours=85.23, tilt_deg=0.1,
        eccentricity=0.009, flattening=0, inclination_deg=0.47, albedo=0.68,
        shown_radius=0.52, shown_orbit=9.6, colour="#dccfb8",
    ),
    Body(
        name="Ganymede", label=N_("Ganymede"), parent="Jupiter", radius_km=2631.2, mass_kg=1.482e23,
        orbit_km=1_070_400, year_days=7.155, day_hours=171.71, tilt_deg=0.2,
        eccentricity=0.001, flattening=0, inclination_deg=0.18, albedo=0.44,
        shown_radius=0.85, shown_orbit=11.4, colour="#a89c8c",
    ),
    Body(
        name="Callisto", label=N_("Callisto"), parent="Jupiter", radius_km=2410.3, mass_kg=1.076e23,
        orbit_km=1_882_700, year_days=16.689, day_hours=400.54, tilt_deg=0,
        eccentricity=0.007, flattening=0, inclination_deg=0.19, albedo=0.19,
        shown_radius=0.78, shown_orbit=13.5, colour="#8a7c6c",
    ),
    Body(
        name="Saturn", label=N_("Saturn"), parent="Sun", radius_km=60_268, mass_kg=5.683e26,
        orbit_km=1432e6, year_days=10_759, day_hours=10.656, tilt_deg=26.73,
        eccentricity=0.052, flattening=0.09796, inclination_deg=2.49, albedo=0.5,
        shown_radius=5.2, shown_orbit=114, colour="#ead6a4",
    ),
    Body(
        name="Uranus", label=N_("Uranus"), parent="Sun", radius_km=25_559, mass_kg=8.681e25,
        orbit_km=2867e6, year_days=30_685, day_hours=-17.24, tilt_deg=97.77,
        eccentricity=0.0469, flattening=0.02293, inclination_deg=0.77, albedo=0.49,
        shown_radius=4.4, shown_orbit=134, colour="#a8e2e8", air="#3c6a70",
    ),
    Body(
        name="Neptune", label=N_("Neptune"), parent="Sun", radius_km=24_764, mass_kg=1.024e26,
        orbit_km=4515e6, year_days=60_189, day_hours=16.11, tilt_deg=28.32,
        eccentricity=0.0097, flattening=0.01708, inclination_deg=1.77, albedo=0.44,
        shown_radius=4.3, shown_orbit=150, colour="#5f8df5", air="#28488a",
    ),
    Body(
        name="Pluto", label=N_("Pluto"), parent="Sun", radius_km=1188, mass_kg=1.303e22,
        orbit_km=5870e6, year_days=90_560, day_hours=-153.29, tilt_deg=119.5,
        eccentricity=0.2444, flattening=0, inclination_deg=17.16, albedo=0.52,
        shown_radius=2.2, shown_orbit=185, colour="#d8bfa4",
    ),
)
# fmt: on
BY_NAME = {body.name: body for body in BODIES}
# Saturn's rings, in its radii.
RINGS_FROM, RINGS_TO = 1.24, 2.27
# The Milky Way's map reaches this far to each side of the galaxy's plane.
MILKY_WAY_DEG = 22
