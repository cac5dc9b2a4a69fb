"""What a flight sounds like from its players' cameras."""

from collections.abc import Sequence
from itertools import count

from pyglm import glm

from game.frame import View
from game.geometry.transforms import RIGHT, clamp
from game.scenes.flight.look.stage import Stage
from game.scenes.flight.modes.mode import Mode
from game.scenes.flight.sound import mood
from game.scenes.flight.sound.event_sounds import SPLASH, WRECK, EventSounds
from game.scenes.scene import Cue, Outcome
from game.scenes.soundscape import AirSound, Ear, EngineSound, Music, Origin, Soundscape, Tone
from game.world.controls import STEP_S
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.projectiles import Missile

# The screen's halves are side by side.
TWO_PLAYERS_PANS = (-0.45, 0.45)
IDLE_POWER, LOUDEST_WIND_MPS = 0.15, 220
# With no engine to drown it, the wind is heard at a far lower speed.
WIND_GAINS = {"glider": 4, "piston": 1.4}
GROUND_HEARD_WITHIN_M, LOUDEST_GROUND_MPS = 45, 150
# Besides the players' own, only the nearest few engines are heard.
MOST_ENGINES, ENGINES_WITHIN_M = 4, 1100
ENGINE_HALF_AT_M, MOTOR_HALF_AT_M = 70, 55
# A camera whose velocity changes by more than this from one frame to the next has cut.
CUT_MPS = 90


class Listener:
    """Makes an ear of a camera. Its velocity is measured, so that any camera will do."""

    def __init__(self, flyer: Flyer, pan: float, time_s: float) -> None:
        self._ear = Ear(flyer.pose.position, flyer.pose.attitude, flyer.velocity, pan)
        self._at_s, self._measured = time_s, flyer.velocity

    def look(self, view: View, time_s: float) -> None:
        ear, velocity = self._ear, self._ear.velocity
        if time_s > self._at_s:
            measured = (view.eye - ear.place) / (time_s - self._at_s)
            if glm.distance(measured, self._measured) < CUT_MPS:
                velocity = measured
            self._measured = measured
        self._ear, self._at_s = Ear(view.eye, view.rotation, velocity, ear.pan), time_s

    def ear(self, time_s: float) -> Ear:
        """The picture is a frame behind the world."""
        place, rotation, velocity, pan = self._ear
        return Ear(place + velocity * (time_s - self._at_s), rotation, velocity, pan)


class Hearing:
    """For one try, or one replay."""

    def __init__(self, modes: Sequence[Mode], is_live: bool) -> None:
        """With each player's mode."""
        self._modes, self._world, self._is_live = modes, modes[0].world, is_live
        self._flyers = [mode.flyer for mode in modes]
        self._pans = pans = TWO_PLAYERS_PANS if len(modes) > 1 else (0,)
        self._listeners = [Listener(f, pans[f.index], self._world.time_s) for f in self._flyers]
        self._events = EventSounds(self._world, dict(enumerate(pans)))
        # The air, the music and the nearest others change slowly, so are found once a beat.
        self._beat: int | None = None
        self._surveyed: tuple[AirSound, Music, list[Flyer | Missile]]

    def follow(self, events: Sequence[Event], stage: Stage) -> list[Cue]:
        """After each step."""
        cues = self._events.follow(events) if events else []
        while stage.wrecks.landed:
            place, is_wet = stage.wrecks.landed.pop()
            cues.append((SPLASH if is_wet else WRECK).at(place))
        return cues

    def look(self, flyer: Flyer, view: View, alpha: float) -> None:
        """With each view that is drawn for this flyer's player."""
        self._listeners[flyer.index].look(view, self._world.time_s - (1 - alpha) * STEP_S)

    def soundscape(self, stage: Stage, outcome: Outcome) -> Soundscape:
        time_s = self._world.time_s
        ears = [listener.ear(time_s) for listener in self._listeners]
        flying = [flyer for flyer in self._flyers if flyer.wreck is None]
        if self._beat != self._world.beat:
            self._beat = self._world.beat
            airs = [self._air(flyer, ears[flyer.index], stage) for flyer in self._flyers]
            loudest = max(airs, key=lambda air: air.wind + air.ground)
            self._surveyed = loudest, self._music(stage), self._nearest_others(ears)
        air, music, others = self._surveyed
        if outcome != "running":
            music = Music("win" if outcome == "finished" and flying else "lose")
        gliders = (flyer for flyer in flying if flyer.aircraft.voice == "glider")
        return Soundscape(
            music,
            ears,
            engines=[_engine_of(each) for each in (*flying, *others)],
            air=air,
            tones=[(tone, self._pans[f.index]) for f in flying for tone in self._tones(f)],
            climb_mps=max((flyer.velocity.y for flyer in gliders), default=0),
            time_s=time_s,
        )

    def _music(self, stage: Stage) -> Music:
        streaks = self._events.streaks
        intensity = max(mood.intensity(m, streaks[m.flyer.index, "ring"]) for m in self._modes)
        return Music(mood.piece(self._modes[0], stage.clock.hour), intensity)

    def _air(self, flyer: Flyer, ear: Ear, stage: Stage) -> AirSound:
        rain, terrain = stage.weather.rain_at(ear.place), self._world.terrain
        if flyer.wreck is not None:
            return AirSound(rain=rain)
        # A camera that stands still has no wind in its ears.
        speed_mps = glm.length(ear.velocity)
        share = min(1, speed_mps / (glm.length(flyer.velocity) or 1))
        gain = WIND_GAINS.get(flyer.aircraft.voice, 1)
        wind = flyer.plane.speed_mps / LOUDEST_WIND_MPS * share * gain
        place = flyer.pose.position
        nearness = 1 - terrain.distance_m(place, GROUND_HEARD_WITHIN_M) / GROUND_HEARD_WITHIN_M
        if nearness <= 0:
            return AirSound(wind, rain=rain)
        side = -glm.dot(terrain.normal(place.x, place.z), ear.rotation * RIGHT)
        ground = nearness * min(1, speed_mps / LOUDEST_GROUND_MPS)
        return AirSound(wind, ground, clamp(side + ear.pan, -1, 1), rain)

    def _nearest_others(self, ears: Sequence[Ear]) -> list[Flyer | Missile]:
        world, players = self._world, len(self._flyers)
        things: list[Flyer | Missile] = [f for f in world.flyers[players:] if f.wreck is None]
        things += [each for each in world.missiles.values() if each.motor.thrust_mps2]
        if not things:
            return []
        places = [each.position for each in things]
        by_ear = [[glm.distance(place, ear.place) for place in places] for ear in ears]
        nearest = sorted(zip(map(min, by_ear[0], by_ear[-1], strict=True), count()))[:MOST_ENGINES]
        return [things[n] for away_m, n in nearest if away_m < ENGINES_WITHIN_M]

    def _tones(self, flyer: Flyer) -> list[Tone]:
        # A recording does not hold the angle of attack.
        tones: list[Tone] = ["stall"] if self._is_live and flyer.plane.stalled else []
        if self._world.is_armed:
            if flyer.lock >= 1 and flyer.stores.missiles:
                tones.append("locked")
            if any(
                each.target is flyer and each.lock > 0 and each.stores.missiles and each.is_alive
                for each in self._world.flyers
            ):
                tones.append("tracked")
        return tones


def _engine_of(flyer: Flyer | Missile) -> EngineSound:
    if isinstance(flyer, Missile):
        origin = Origin(flyer.position, MOTOR_HALF_AT_M, flyer.velocity)
        return EngineSound("motor", power=1, origin=origin, number=flyer.number)
    pose, aircraft = flyer.pose, flyer.aircraft
    return EngineSound(
        aircraft.voice,
        power=IDLE_POWER + (1 - IDLE_POWER) * pose.spool,
        boost=pose.afterburner,
        pitch=aircraft.sound_pitch,
        origin=Origin(pose.position, ENGINE_HALF_AT_M, flyer.velocity),
        number=flyer.index,
    )
