"""The uniform blocks that tell the shaders about one view."""

from game.frame import Frame
from game.render import uniforms
from game.render.opengl.buffers import UniformBlock
from game.render.opengl.textures import Size
from game.render.tiers import Tier


class ViewBlocks:
    def __init__(self, tier: Tier) -> None:
        self._tier = tier
        self._frame, self._mirrored = UniformBlock("Frame"), UniformBlock("Frame")
        self._lights = UniformBlock("Lights")
        self._lit_by: object = None

    def fill(self, frame: Frame, size: Size, aspect: float, has_mirror: bool) -> None:
        if has_mirror:
            self._mirrored.fill(uniforms.frame_block(frame, size, aspect, self._tier, True))
        self._frame.fill(uniforms.frame_block(frame, size, aspect, self._tier, False))
        # A flight's lights are distant, and so the same from any eye until the sky changes.
        if not frame.land or self._lit_by != (frame.lights, frame.ambient):
            self._lit_by = (frame.lights, frame.ambient) if frame.land else None
            self._lights.fill(uniforms.lights_block(frame))

    def bind(self, mirrored: bool = False) -> None:
        (self._mirrored if mirrored else self._frame).bind()
        self._lights.bind()
