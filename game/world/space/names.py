"""Stars to find one's way by, and places on the Earth to watch them from."""

from game.i18n import N_, NC_
from game.world.globe import Location

# Right ascension in hours and declination in degrees, for J2000.
NAMED_STARS = {
    N_("Polaris"): (2.530, 89.264),
    N_("Sirius"): (6.752, -16.716),
    N_("Canopus"): (6.399, -52.696),
    N_("Arcturus"): (14.261, 19.183),
    N_("Alpha Centauri"): (14.660, -60.835),
    NC_("star", "Vega"): (18.616, 38.784),
    N_("Capella"): (5.278, 45.998),
    N_("Rigel"): (5.242, -8.202),
    N_("Procyon"): (7.655, 5.225),
    N_("Betelgeuse"): (5.920, 7.407),
    N_("Achernar"): (1.629, -57.237),
    N_("Altair"): (19.846, 8.868),
    N_("Aldebaran"): (4.599, 16.509),
    N_("Antares"): (16.490, -26.432),
    N_("Spica"): (13.420, -11.161),
    N_("Pollux"): (7.755, 28.026),
    N_("Castor"): (7.577, 31.888),
    N_("Fomalhaut"): (22.961, -29.622),
    N_("Deneb"): (20.691, 45.280),
    N_("Regulus"): (10.140, 11.967),
}
# From north to south.
CITIES = {
    N_("North Pole"): Location(90, 0),
    N_("Tromsø"): Location(69.65, 18.96),
    N_("London"): Location(51.51, -0.13),
    N_("New York"): Location(40.71, -74.01),
    N_("Beijing"): Location(39.9, 116.41),
    N_("Dallas"): Location(32.78, -96.8),
    N_("Delhi"): Location(28.61, 77.21),
    N_("Luxor"): Location(25.69, 32.64),
    N_("Quito"): Location(-0.18, -78.47),
    N_("Nairobi"): Location(-1.29, 36.82),
    N_("São Paulo"): Location(-23.55, -46.63),
    N_("Sydney"): Location(-33.87, 151.21),
}
