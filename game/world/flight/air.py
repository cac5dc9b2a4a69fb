"""The air that planes fly in."""

from dataclasses import dataclass

from pyglm import glm


@dataclass(frozen=True)
class Air:
    wind_mps: glm.dvec3 = glm.dvec3()

    def wind_at(self, place: glm.dvec3, time_s: float) -> glm.dvec3:
        """The air's own velocity. It is the same everywhere, and calm unless it is set."""
        return self.wind_mps
