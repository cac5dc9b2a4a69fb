"""A recording as a replay file holds it."""

import math
import zlib
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct
from pyglm import glm

from game.i18n import _
from game.storage.carried_land import Point
from game.world.flight.events import NOBODY, Event, LandingFault, ScoreKind, Weapon, What, WorldKind
from game.world.flight.projectiles import MOTORS
from game.world.flight.recording import MISSILE_COLUMNS, UNIT_COLUMNS, Recording
from game.world.flight.track import POSE, STEPS_PER_SAMPLE, Track

# Of all its tracks together, once they are unpacked.
LARGEST_RECORDING_BYTES = 200_000_000
LARGEST_VALUE = 1e9
Count = Annotated[int, Meta(ge=0, le=10**9)]


class StoredTrack(Struct, frozen=True):
    columns: Annotated[tuple[str, ...], Meta(min_length=1)]
    # Rows of little-endian float32, compressed by zlib, whose checksum catches damage.
    rows: bytes

    @classmethod
    def of(cls, track: Track) -> StoredTrack:
        return cls(track.columns, zlib.compress(track.rows.astype("<f4").tobytes()))

    def unpacked(self) -> Track:
        try:
            unpacker = zlib.decompressobj()
            values = np.frombuffer(unpacker.decompress(self.rows, LARGEST_RECORDING_BYTES), "<f4")
            if unpacker.eof and np.abs(values).max() < LARGEST_VALUE:
                return Track(self.columns, values)
        except zlib.error, ValueError:
            pass
        raise ValueError(_("the poses in this replay are damaged"))


class StoredEvent(Struct, frozen=True, omit_defaults=True):
    step: Count
    kind: Literal[WorldKind, ScoreKind]
    place: Point
    flyer: Annotated[int, Meta(ge=NOBODY)] = 0
    velocity: Point = (0, 0, 0)
    what: What | None = None
    fault: LandingFault | None = None
    subject: Count = 0
    amount: Annotated[float, Meta(ge=-LARGEST_VALUE, le=LARGEST_VALUE)] = 0
    weapon: Weapon | None = None


class StoredRecording(Struct, frozen=True):
    steps: Count
    flyers: Annotated[tuple[StoredTrack, ...], Meta(min_length=1)]
    units: tuple[StoredTrack, ...]
    events: tuple[StoredEvent, ...]
    scores: StoredTrack | None
    missiles: tuple[StoredTrack, ...] = ()

    def __post_init__(self) -> None:
        size_bytes = 0
        for stored in filter(None, (*self.flyers, *self.units, self.scores, *self.missiles)):
            rows = stored.unpacked().rows
            size_bytes += rows.nbytes
            if size_bytes > LARGEST_RECORDING_BYTES:
                raise ValueError(_("the recording in this replay is too long"))
            if len(rows) * STEPS_PER_SAMPLE < self.steps and stored.columns != MISSILE_COLUMNS:
                raise ValueError(_("the poses in this replay end before the flight does"))
        shots = [event for event in self.events if event.kind == "shot"]
        launches = [event for event in self.events if event.kind == "launch"]
        is_whole = (
            all(track.columns[: len(POSE)] == POSE for track in self.flyers)
            and all(track.columns == UNIT_COLUMNS for track in self.units)
            and all(track.columns == MISSILE_COLUMNS for track in self.missiles)
            and all(shot.subject < len(self.missiles) for shot in shots if shot.weapon in MOTORS)
            and all(event.flyer < len(self.flyers) for event in self.events)
            # A plane or a shot sets out along its velocity.
            and all(math.hypot(*event.velocity) for event in (*launches, *shots))
            and (self.scores or ("firing" in self.flyers[0].columns and len(self.flyers) == 1))
        )
        if not is_whole:
            raise ValueError(_("the recording in this replay is damaged"))

    @classmethod
    def of(cls, recording: Recording) -> StoredRecording:
        return cls(
            recording.steps,
            tuple(map(StoredTrack.of, recording.flyers)),
            tuple(map(StoredTrack.of, recording.units)),
            tuple(_stored(step, event) for step, event in recording.events),
            StoredTrack.of(recording.scores) if recording.scores else None,
            tuple(map(StoredTrack.of, recording.missiles)),
        )

    def unpacked(self) -> Recording:
        return Recording(
            self.steps,
            [track.unpacked() for track in self.flyers],
            [track.unpacked() for track in self.units],
            [(event.step, _event(event)) for event in self.events],
            self.scores.unpacked() if self.scores else None,
            [track.unpacked() for track in self.missiles],
        )


def _stored(step: int, event: Event) -> StoredEvent:
    fields = event._asdict()
    fields.update(place=tuple(event.place), velocity=tuple(event.velocity))
    return StoredEvent(step, **fields)


def _event(stored: StoredEvent) -> Event:
    event = Event(*(getattr(stored, field) for field in Event._fields))
    return event._replace(place=glm.dvec3(*stored.place), velocity=glm.dvec3(*stored.velocity))
