"""The Sun, the planets and the large moons. The figures are NASA's, rounded."""

from typing import NamedTuple

AU_KM = 149_597_870.7


class Body(NamedTuple):
    name: str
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
    # In the readable scale.
    shown_radius: float
    shown_orbit: float
    colour: str
    air: str = "#000000"


# fmt: off
BODIES = (
    Body("Sun", "", 695_700, 1.9885e30, 1, 0, 609.12, 7.25, 0, 0, 9, 1, "#ffd9a0"),
    Body("Mercury", "Sun", 2440.5, 3.301e23, 57.91e6, 87.97, 1407.6, 0.03, 0.2056, 0, 1.7, 19, "#b0a598"),
    Body("Venus", "Sun", 6051.8, 4.867e24, 108.21e6, 224.7, -5832.6, 177.36, 0.0068, 0, 2.7, 29, "#ecd9a8", "#a08a58"),
    Body("Earth", "Sun", 6378.1, 5.972e24, 149.6e6, 365.26, 23.934, 23.44, 0.0167, 0.00335, 2.8, 40, "#6fa8ff", "#4d94ff"),
    Body("Moon", "Earth", 1737.4, 7.346e22, 384_400, 27.322, 655.72, 6.68, 0.0549, 0, 0.75, 5, "#c8c8c8"),
    Body("Mars", "Sun", 3396.2, 6.417e23, 227.96e6, 686.98, 24.623, 25.19, 0.0935, 0.00589, 2.1, 53, "#e08a5a", "#6b452e"),
    Body("Jupiter", "Sun", 71_492, 1.898e27, 778.48e6, 4332.6, 9.925, 3.13, 0.0487, 0.06487, 6, 87, "#e0bc92"),
    Body("Io", "Jupiter", 1821.5, 8.932e22, 421_800, 1.769, 42.46, 0, 0.004, 0, 0.6, 8, "#e8d860"),
    Body("Europa", "Jupiter", 1560.8, 4.8e22, 671_100, 3.551, 85.23, 0.1, 0.009, 0, 0.52, 9.6, "#dccfb8"),
    Body("Ganymede", "Jupiter", 2631.2, 1.482e23, 1_070_400, 7.155, 171.71, 0.2, 0.001, 0, 0.85, 11.4, "#a89c8c"),
    Body("Callisto", "Jupiter", 2410.3, 1.076e23, 1_882_700, 16.689, 400.54, 0, 0.007, 0, 0.78, 13.5, "#8a7c6c"),
    Body("Saturn", "Sun", 60_268, 5.683e26, 1432e6, 10_759, 10.656, 26.73, 0.052, 0.09796, 5.2, 114, "#ead6a4"),
    Body("Uranus", "Sun", 25_559, 8.681e25, 2867e6, 30_685, -17.24, 97.77, 0.0469, 0.02293, 4.4, 134, "#a8e2e8", "#3c6a70"),
    Body("Neptune", "Sun", 24_764, 1.024e26, 4515e6, 60_189, 16.11, 28.32, 0.0097, 0.01708, 4.3, 150, "#5f8df5", "#28488a"),
    Body("Pluto", "Sun", 1188, 1.303e22, 5870e6, 90_560, -153.29, 119.5, 0.2444, 0, 2.2, 185, "#d8bfa4"),
)
# fmt: on
BY_NAME = {body.name: body for body in BODIES}
# Saturn's rings, in its radii.
RINGS_FROM, RINGS_TO = 1.24, 2.27
