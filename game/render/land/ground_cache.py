"""The ground's colours, baked into nested squares around the eye.

Each level is twice as wide as the one before, and wraps, so that as the eye moves only tiles on
its rim are baked anew. A pixel of land then costs one texture read. (Tanner's clipmap, 1998.)
A tile in view is baked before it is drawn, so the ground is sharp from the first frame.
"""

import weakref
from itertools import groupby
from typing import NamedTuple

import numpy as np
from pyglet import gl
from pyglm import glm

from game import memory
from game.frame import Frame, Land, Sky
from game.geometry.mesh import Array
from game.geometry.transforms import FORWARD
from game.render.land.baked_light import BakedLight, CloudShade, steps_between
from game.render.land.ground_tiles import REACH, SIZE, TILE, TILES, TileWindows, widened
from game.render.land.kept_tiles import KeptTiles
from game.render.opengl import gl_state
from game.render.opengl.buffers import Geometry
from game.render.opengl.framebuffers import TextureLayer
from game.render.opengl.gl_state import Rectangle
from game.render.opengl.programs import program
from game.render.opengl.textures import Texture, is_software
from game.render.preparing.time_slices import TimeSlices, checkpoint
from game.storage.mapped_pickles import page_out

# Among spare tiles, one on the next finer level ranks with one this many tiles farther ahead.
TILES_PER_LEVEL = 3
LONGEST_FRAME_S = 0.1
TILES_PER_JOB = 96
# In steps of the light. A tile in view is never older than the first, and one out of view is
# worth baking again after the second.
OLDEST_SEEN, OLDEST_SPARE = 2.0, 1.0
# For a new light, this many tiles are baked for each frame, and more only once too many are late.
RELIT_TILES, LATE_TILES = 2, 64
BLANK = -np.inf
# An eye has restarted if it jumps by more than this, to within this of where it began.
RESTART_M = 120
# The start's tiles are of use while their light is no older than this. Unless it is the same,
# this many of them are baked again for each frame.
OLDEST_KEPT, SAME_LIGHT, RENEWED_TILES = 8.0, 0.1, 4
KEPT_BESIDE = 300


class Start(NamedTuple):
    tiles: KeptTiles
    sky: Sky
    shade_shift_m: glm.dvec2


class GroundCache:
    def __init__(self, levels: int) -> None:
        self.levels, self.reach_texels, self.spare_tiles_per_s = levels, float(REACH), 0.0
        self.texture = Texture((SIZE, SIZE), layers=levels)
        self._layers = [TextureLayer((SIZE, SIZE), self.texture, level) for level in range(levels)]
        self._square = Geometry()
        # The land, and whether it has its water, and how much snow.
        self._contents: tuple[weakref.ref[Land], bool, float] | None = None
        self._patches: Array = np.zeros((0, 5))
        self._has_looked = False

    def forget(self) -> None:
        self._contents = None

    def warm_up(self) -> None:
        checkpoint("first bake", self._shader)
        self._bake_tiles(np.zeros(1, int))

    def _start_over(self, frame: Frame, land: Land, sky: Sky) -> None:
        checkpoint("ground shader")
        self._eye = glm.dvec3(frame.view.eye)
        if not self._contents or self._contents[0]() is not land:
            self._start_eye = self._eye
        self._start: Start | None = None
        self._must_keep = False
        self.shade = CloudShade(land, sky, frame.weather.drift_m)
        self._shader = program("ground_bake", *() if land.is_farmed else ("UNFARMED",))
        self.windows = TileWindows(self.levels, land.span_m)
        self.light = BakedLight(sky)
        # The first view of a level is the same in every run, so it is baked only in the first.
        place = [round(metres / RESTART_M) for metres in self._start_eye]
        light = [round(each, 1) for each in (*sky.sun, *self.light.lights)]
        self._start_key = (
            "start",
            # What one driver has baked is not to be shown by another.
            gl.gl_info.get_renderer(),
            self.levels,
            place,
            light,
            frame.water,
            frame.weather.snow_cover,
        )
        # How far the light has changed in all, in steps, and how far it had at each tile's baking.
        self._light_steps = 0.0
        self._baked_at = np.full(self.levels * TILES * TILES, BLANK)
        # Restored from the start, where they were baked in another light.
        self._is_borrowed = np.zeros(len(self._baked_at), bool)
        self._time_s: float | None = None
        # Tiles that are owed, and are carried over to the next frame.
        self._spare_credit = self._relight_credit = 0.0

    def update(self, frame: Frame, patches: Array | None, aspect: float, bake_all: bool) -> None:
        """`patches` are those in view, or None for the same as before.

        With `bake_all`, nothing in view is left in an older light.
        """
        assert frame.land
        assert frame.sky
        if patches is not None:
            self._patches, self._has_looked = patches, False
        contents = (weakref.ref(frame.land), frame.water, frame.weather.snow_cover)
        if is_fresh := self._contents != contents:
            self._start_over(frame, frame.land, frame.sky)
            self._contents = contents
        last_s, self._time_s = self._time_s, frame.time_s
        elapsed_s = 0 if last_s is None else min(abs(frame.time_s - last_s), LONGEST_FRAME_S)
        steps = self.light.follow(frame.sky, elapsed_s, bake_all)
        if steps:
            self._light_steps += steps
            all_anew = bake_all or steps > OLDEST_SEEN
            self.shade.follow(frame.sky, frame.weather.drift_m, steps, all_anew)
        if not (self._has_looked and self.windows.is_around(frame.view.eye)):
            self._look_around(frame)
        last_eye, self._eye = self._eye, glm.dvec3(frame.view.eye)
        # The tiles that were kept for half a screen are too few for a whole one.
        key = (*self._start_key, round(aspect * 4))
        has_jumped = is_fresh or glm.distance(last_eye, self._eye) > RESTART_M
        if has_jumped and not bake_all and self._is_at_start():
            self._restart(key, frame.land, frame.sky)
            steps = 0
        due = self._due_tiles(steps, bake_all)
        if self._must_keep:
            # With those that the first seconds will bring into view.
            beside = self._beside[:KEPT_BESIDE]
            kept = np.sort(np.concatenate([self._seen, beside]))
            blank: Array = beside[self._baked_at[beside] == BLANK]
            due = np.sort(np.concatenate([due, blank]))
        for left in range(len(due), 0, -TILES_PER_JOB):
            checkpoint("ground", left // TILES_PER_JOB)
            self._bake_tiles(due[max(left - TILES_PER_JOB, 0) : left])
            if left > TILES_PER_JOB and not TimeSlices.running and is_software():
                # The far end of a long queue would hold this land's maps long after the flight.
                gl.glFinish()
        if self._must_keep:
            checkpoint("start's ground")
            self._keep_start(key, kept, frame.land, frame.sky)
            # A new land's first view is the last work that reads all of it.
            page_out(frame.land.heights)
            memory.trim()
        # A frame that had tiles due spends that much less on the others.
        credit = self._spare_credit + elapsed_s * self.spare_tiles_per_s - len(due)
        count, self._spare_credit = divmod(max(credit, 0), 1)
        self._bake_tiles(self._spare_tiles(int(count)))
        self._bake_tiles(self._seen[self._is_borrowed[self._seen]][:RENEWED_TILES])
        gl.glFlush()

    def _keep_start(self, key: object, slots: Array, land: Land, sky: Sky) -> None:
        tiles = KeptTiles(self._layers, slots, self.windows.held)
        start = Start(tiles, sky, glm.dvec2(self.shade.shift_m))
        self._start = None if land.shelf.put(key, start) else start
        self._must_keep = False

    def _is_at_start(self) -> bool:
        return bool(glm.distance(self._eye, self._start_eye) < RESTART_M)

    def _restart(self, key: object, land: Land, sky: Sky) -> None:
        """All else is dropped, for the clouds' shade may have moved since the start."""
        start: Start | None = self._start or land.shelf.get(key)
        self._baked_at[:], self._relight_credit, self._must_keep = BLANK, 0, False
        if start and (steps := steps_between(start.sky, sky)) < OLDEST_KEPT:
            restored = start.tiles.restore(self.texture, self.windows.held)
            self._baked_at[restored], self._is_borrowed[restored] = (
                self._light_steps,
                steps > SAME_LIGHT,
            )
            self.shade.shift_m = glm.dvec2(start.shade_shift_m)
        else:
            self._must_keep = True

    def _look_around(self, frame: Frame) -> None:
        moved = self.windows.centre_on(frame.view.eye, frame.view.rotation * FORWARD)
        self._baked_at[moved.ravel()] = BLANK
        seen = self.windows.under(self._patches, self.reach_texels)
        self._seen, beside = np.flatnonzero(seen), np.flatnonzero(widened(seen) & ~seen)
        # A whole row comes due at once at a level's front edge, and soonest on the finest levels.
        ahead = self.windows.ahead(beside)
        self._beside = beside[np.argsort(beside // TILES**2 * TILES_PER_LEVEL - ahead)]
        self._has_looked = True

    def _due_tiles(self, steps: float, bake_all: bool) -> Array:
        """Those in view that are blank or too old, and the oldest in proportion to the change."""
        ages = self._light_steps - self._baked_at[self._seen]
        is_due = ages > (0 if bake_all else OLDEST_SEEN)
        self._relight_credit += min(steps, 1) * len(ages)
        # A slow sun moves in small jerks, and the work of each is spread over the next frames.
        count = int(min(self._relight_credit, max(RELIT_TILES, self._relight_credit - LATE_TILES)))
        if count:
            self._relight_credit -= count
            is_due[np.argsort(-ages, kind="stable")[:count]] = True
        return np.asarray(self._seen[is_due])

    def _spare_tiles(self, count: int) -> Array:
        """Those that will come into view soonest."""
        is_old = self._baked_at[self._beside] < self._light_steps - OLDEST_SPARE
        return np.asarray(np.sort(self._beside[is_old][:count]))

    def _bake_tiles(self, tiles: Array) -> None:
        """They are in order, so neighbours in a row can be baked in one draw."""
        if not len(tiles):
            return
        self._shader.use()
        for index, name in enumerate(("baked_sunlight", "baked_skylight", "baked_groundlight")):
            self._shader.set(name, *self.light.lights[3 * index : 3 * index + 3])
        self._shader.set("baked_overcast", self.light.lights[-1])
        self._shader.set("cloud_shift_m", *self.shade.shift_m)
        for level, slots in groupby(tiles.tolist(), lambda tile: tile // TILES**2):
            columns, rows = self.windows.held[level].tolist()
            places = [(rows[slot // TILES % TILES], columns[slot % TILES]) for slot in slots]
            with self._layers[level].bound():
                for (z, _), run in groupby(enumerate(places), lambda p: (p[1][0], p[1][1] - p[0])):
                    xs = [x * TILE for _, (_, x) in run]
                    self._bake(level, xs[0], xs[-1] + TILE, z * TILE, (z + 1) * TILE)
        self._baked_at[tiles], self._is_borrowed[tiles] = self._light_steps, False

    def _bake(self, level: int, west: int, east: int, north: int, south: int) -> None:
        """The sides are in the level's texels, from the world's corner."""
        width_m = self.windows.finest_m * 2**level * SIZE
        self._shader.set("square_m", west // SIZE * width_m, north // SIZE * width_m, width_m)
        with gl_state.scissor(Rectangle(west % SIZE, north % SIZE, east - west, south - north)):
            self._square.draw_strip(3)
