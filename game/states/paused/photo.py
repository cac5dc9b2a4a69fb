"""Photo mode: the paused flight through a free camera, with no read-outs."""

from game.geometry.transforms import clamp
from game.i18n import N_, _
from game.input.gamepad import MENU_COMMANDS, Gamepad
from game.input.keymap import SHIFT_KEYS, cap
from game.input.legend import Keys, button_cap
from game.scenes.free_camera import FOV_LIMITS_DEG
from game.scenes.readouts import Spot
from game.scenes.rows import Row, Span, slider
from game.scenes.scene import Scene
from game.session import LONGEST_TICK_S
from game.states.state import Game, PausedOverlay, State
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import key_help
from game.ui.widgets.menu import PAD, Menu

# The keys for right and left, up and down, and forward and back. Then those that turn it.
MOVE_KEYS, LOOK_KEYS = (("D", "A"), ("E", "Q"), ("W", "S")), (("L", "J"), ("I", "K"))
# With Shift, it moves this many times as fast.
HURRY = 4
PANEL_KEY = "TAB"
# While the panel shows, the gamepad works it, and otherwise the camera.
PANEL_BUTTON, SAVE_BUTTON = "x", "y"
LIFT_BUTTONS, ZOOM_BUTTONS = ("righttrigger", "lefttrigger"), ("rightshoulder", "leftshoulder")
# In heights of the view.
LOOK_PER_S = 0.8
ZOOM_PER_NOTCH, ZOOM_PER_S = 1.08, 2.0
PANEL_WIDTH = 360


class Photo(PausedOverlay):
    still = False
    in_screenshots = False

    def __init__(self, game: Game, beneath: State, scene: Scene) -> None:
        super().__init__(game, beneath)
        self._scene, self._shows_panel = scene, True
        camera = self.camera = scene.begin_photo()

        def lens(label: str, span: Span, name: str) -> Row:
            def put(degrees: float) -> None:
                setattr(camera, name, degrees)

            return slider(label, span, lambda: getattr(camera, name), put, "{:.0f}°")

        self.menu = Menu(
            [
                *scene.sky_rows(),
                lens(N_("Field of view"), Span(*FOV_LIMITS_DEG, step=2), "fov_deg"),
                lens(N_("Tilt"), Span(-90, 90, step=3), "roll_deg"),
                Row(N_("Save the picture"), game.actions["screenshot"], self._save_cap),
                Row(N_("Back"), self.back),
            ],
            row_height=32,
        )

    def back(self) -> None:
        self._scene.end_photo()
        super().back()

    def update(self, seconds: float) -> None:
        held, seconds = self.game.devices.held, min(seconds, LONGEST_TICK_S)
        right, up, forward = ((more in held) - (less in held) for more, less in MOVE_KEYS)
        if right or up or forward:
            self.camera.move(right, up, forward, seconds * (HURRY if held & SHIFT_KEYS else 1))
        right, up = ((more in held) - (less in held) for more, less in LOOK_KEYS)
        self.camera.look(right * LOOK_PER_S * seconds, up * LOOK_PER_S * seconds)
        if not self._shows_panel:
            for pad in self.game.devices.pads.of_player(None):
                self._follow(pad, seconds)

    def _follow(self, pad: Gamepad, seconds: float) -> None:
        up, zoom = (
            (more in pad.held) - (less in pad.held) for more, less in (LIFT_BUTTONS, ZOOM_BUTTONS)
        )
        if up or any(pad.stick):
            self.camera.move(pad.stick[0], up, pad.stick[1], seconds)
        self.camera.look(*(share * LOOK_PER_S * seconds for share in pad.right_stick))
        self.camera.zoom(ZOOM_PER_S ** (zoom * seconds))

    def draw(self, canvas: Canvas) -> None:
        if not self._shows_panel:
            return
        canvas.rect(PAD, PAD, PANEL_WIDTH, self.menu.full_height, theme.PANEL)
        self.menu.draw(canvas, PAD, PAD, PANEL_WIDTH, self.menu.full_height)
        canvas.claimed.append((0, PAD + self.menu.full_height + 6))
        keys = _pad_keys() if self.game.devices.on_gamepad() else _keyboard_keys()
        key_help.strip(canvas, keys, has_instruments=False)

    def key(self, name: str) -> None:
        if name == PANEL_KEY:
            self._shows_panel = not self._shows_panel
        else:
            super().key(name)

    def button(self, name: str, player: int) -> None:
        if name == PANEL_BUTTON:
            self._shows_panel = not self._shows_panel
        elif name == SAVE_BUTTON:
            self.game.actions["screenshot"]()
        elif self._shows_panel or name in MENU_COMMANDS:
            super().button(name, player)

    def command(self, name: str) -> None:
        self._shows_panel = True
        super().command(name)

    def click(self, spot: Spot) -> None:
        if self._is_on_panel(spot):
            super().click(spot)
        else:
            self._shows_panel = not self._shows_panel

    def drag(self, start: Spot, spot: Spot, moved: Spot) -> None:
        if self._is_on_panel(start):
            super().drag(start, spot, moved)
        else:
            height = self.game.canvas.height
            self.camera.look(moved[0] / height, -moved[1] / height)

    def scroll(self, spot: Spot, notches: float) -> None:
        self.camera.zoom(ZOOM_PER_NOTCH ** clamp(notches, -10, 10))

    def _save_cap(self) -> str:
        return button_cap(SAVE_BUTTON) if self.game.devices.on_gamepad() else cap("F12")

    def _is_on_panel(self, spot: Spot) -> bool:
        return self._shows_panel and self.menu.contains(*spot)


def _keyboard_keys() -> Keys:
    return [
        (_caps("WASD"), _("Move")),
        (_caps("QE"), _("Down and up")),
        (cap("LSHIFT"), _("Faster")),
        (_("Drag"), _("Look")),
        (_caps("IJKL"), _("Look")),
        (_("Wheel"), _("Zoom")),
        (cap(PANEL_KEY), _("Hide this")),
    ]


def _pad_keys() -> Keys:
    return [
        (button_cap(PANEL_BUTTON), _("Hide this, and then:")),
        (_("Stick"), _("Move")),
        (_("R stick"), _("Look")),
        (" ".join(map(button_cap, LIFT_BUTTONS[::-1])), _("Down and up")),
        (" ".join(map(button_cap, ZOOM_BUTTONS[::-1])), _("Zoom")),
    ]


def _caps(keys: str) -> str:
    return " ".join(map(cap, keys))
