"""A scene's controls for each of its players: their keys, their buttons, and the names of both."""

from game import i18n
from game.i18n import _
from game.input import gamepad
from game.input.devices import Devices
from game.input.keymap import Keymap, global_help
from game.input.legend import KeyLegend, PadLegend, PanelPadLegend
from game.scenes.scene import Scene
from game.storage.saves.settings import Settings


class Scheme:
    def __init__(self, scene: Scene, settings: Settings, devices: Devices) -> None:
        self._scene, self._devices = scene, devices
        self._is_inverted = scene.PILOTED and settings.invert_pitch
        self._has_layout = scene.PILOTED or bool(scene.BUTTONS)
        self.buttons = scene.BUTTONS or gamepad.actions_for(scene.player_count, scene.is_fight)
        keymap = Keymap(scene.bindings, settings.keys if scene.PILOTED else {})
        # By player, where None is one who plays alone.
        self.keymaps: dict[int | None, Keymap] = {None: keymap}
        if scene.player_count > 1:
            self.keymaps = {each: keymap.of_player(each) for each in range(scene.player_count)}
        self.keymap = next(iter(self.keymaps.values()))
        self._legends: dict[object, KeyLegend] = {}

    def legends(self) -> list[KeyLegend]:
        """For each player, of the device that they touched last."""
        return [self._legend(player) for player in self.keymaps]

    def table(self) -> list[tuple[str, ...]]:
        """Each row is a cap for each player, and then the label."""
        legends = self.legends()
        if len(legends) == 1:
            return [*legends[0].table()]
        own = (
            (*dict.fromkeys(each.caps.get(action, "") for each in legends), _(label))
            for action, _keys, label, _essential in self.keymap.bindings
        )
        return [*own, *global_help()]

    def owner_of(self, key: str) -> int | None:
        return next((player for player, keys in self.keymaps.items() if key in keys.actions), None)

    def action_of(self, key: str) -> str | None:
        return self.keymaps.get(self.owner_of(key), self.keymap).actions.get(key)

    def _legend(self, player: int | None) -> KeyLegend:
        may_use_pad = self._has_layout and bool(self._devices.pads.plugged)
        on_gamepad = may_use_pad and self._devices.on_gamepad(player)
        if (key := (player, on_gamepad, i18n.installed())) not in self._legends:
            keymap, scene = self.keymaps[player], self._scene
            if not on_gamepad:
                self._legends[key] = KeyLegend(keymap, scene.OTHER_CONTROLS, self._is_inverted)
            elif scene.PILOTED:
                self._legends[key] = PadLegend(keymap, self.buttons, self._is_inverted)
            else:
                self._legends[key] = PanelPadLegend(keymap, self.buttons, [*scene.STICKS])
        return self._legends[key]
