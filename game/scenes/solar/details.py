"""The detail that the GPU tiers make up for each body. The close_up_*.glsl files explain it."""

from typing import NamedTuple


class Detail(NamedTuple):
    defines: tuple[str, ...]
    values: dict[str, tuple[float]]


def _rock(*defines: str, hills: float, craters: float, largest: float, ridges: float = 0) -> Detail:
    values = {"hills": hills, "craters": craters, "largest_crater": largest, "ridges": ridges}
    return Detail(("ROCK", *defines), {name: (value,) for name, value in values.items()})


def _gas(*defines: str, eddies: float, streaks: float) -> Detail:
    return Detail(("GAS", *defines), {"eddies": (eddies,), "streaks": (streaks,)})


DETAILS = {
    "Mercury": _rock(hills=0.06, craters=0.9, largest=0.06),
    "Venus": _gas(eddies=0.35, streaks=0.035),
    "Earth": Detail(("EARTH",), {}),
    "Moon": _rock("MOON", hills=0.035, craters=0.5, largest=0.003),
    "Mars": _rock(hills=0.1, craters=0.3, largest=0.016),
    "Jupiter": _gas(eddies=0.62, streaks=0.07),
    "Io": _rock(hills=0.1, craters=0, largest=0.001),
    "Europa": _rock(hills=0.025, craters=0.01, largest=0.006, ridges=0.7),
    "Ganymede": _rock(hills=0.05, craters=0.4, largest=0.016, ridges=0.2),
    "Callisto": _rock(hills=0.06, craters=1, largest=0.04),
    "Saturn": _gas("SATURN", eddies=0.22, streaks=0.05),
    "Uranus": _gas(eddies=0.08, streaks=0.022),
    "Neptune": _gas(eddies=0.3, streaks=0.05),
    "Pluto": _rock(hills=0.09, craters=0.15, largest=0.03),
}
