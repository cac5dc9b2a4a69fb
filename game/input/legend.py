"""What the controls are called on the device that the player has in hand."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from game.i18n import N_, NC_, _
from game.input.keymap import EVERYWHERE, Keymap, cap, global_help

BUTTON_CAPS = {
    "a": "A",
    "b": "B",
    "x": "X",
    "y": "Y",
    "leftshoulder": N_("LB"),
    "rightshoulder": N_("RB"),
    "lefttrigger": N_("LT"),
    "righttrigger": N_("RT"),
    "leftstick": N_("Stick click"),
    "rightstick": N_("R stick click"),
    "back": NC_("button", "Back"),
    "start": NC_("button", "Start"),
    "dpleft": N_("D-pad ←"),
    "dpright": N_("D-pad →"),
}
STICK_CAPS = {
    "up": N_("Stick ↑"),
    "down": N_("Stick ↓"),
    "left": N_("Stick ←"),
    "right": N_("Stick →"),
    "yaw left": N_("R stick ←"),
    "yaw right": N_("R stick →"),
    "faster": N_("D-pad ↑"),
    "slower": N_("D-pad ↓"),
    "throttle": N_("D-pad ↑ ↓"),
}
# A lone player's throttle is the row of digits.
DIGIT_CAPS = {"faster": "9", "slower": "3", "throttle": "0–9"}

Keys = list[tuple[str, str]]


def button_cap(button: str) -> str:
    return _(BUTTON_CAPS[button])


class KeyLegend:
    """`caps` has a name for each `{action}` that a text may hold."""

    def __init__(
        self, keymap: Keymap, others: Sequence[tuple[str, str]] = (), inverted: bool = False
    ) -> None:
        """`others` are the controls that cannot be moved. With `inverted`, down climbs."""
        self._keymap = keymap
        self._others = [(_(control), _(label)) for control, label in others]
        self.caps = self._caps()
        if inverted:
            self.caps |= {"up": self.caps["down"], "down": self.caps["up"]}
        self.strip = self._strip()

    def table(self) -> Keys:
        return [*self._bound(), *self._others, *global_help()]

    def _bound(self) -> Keys:
        """Neighbours with the same label, such as W A S D, share a row."""
        rows = groupby(self._keymap.bindings, lambda each: each.label)
        return [("  ".join(self.caps[e.action] for e in row), _(label)) for label, row in rows]

    def _caps(self) -> dict[str, str]:
        own = self._keymap.caps
        lever = {"throttle": f"{own['slower']} {own['faster']}"} if "faster" in own else {}
        everywhere = {each.action: cap(each.keys[0]) for each in EVERYWHERE}
        return {**DIGIT_CAPS, **everywhere, **own, **lever}

    def _strip(self) -> Keys:
        """The few that matter most."""
        return [*self._keymap.essentials(), *self._others[:1], (self.caps["help"], _("All keys"))]


class PadLegend(KeyLegend):
    """What has no button of its own is in the pause menu."""

    def __init__(self, keymap: Keymap, buttons: Mapping[str, str], inverted: bool) -> None:
        # Of two buttons for one action, the first is named.
        named = {action: button_cap(button) for button, action in reversed(list(buttons.items()))}
        self._own = {action: _(name) for action, name in STICK_CAPS.items()} | named
        super().__init__(keymap, (), inverted)

    def table(self) -> Keys:
        return [
            *self._bound(),
            *([] if "faster" in self._keymap.caps else [(self.caps["throttle"], _("Throttle"))]),
            (self.caps["pause"], _("Pause and resume")),
        ]

    def _caps(self) -> dict[str, str]:
        return dict.fromkeys(super()._caps(), _("Pause menu")) | self._own

    def _strip(self) -> Keys:
        essential = (each for each in self._keymap.bindings if each.essential)
        buttons = (e for e in essential if e.action in self._own and e.action not in STICK_CAPS)
        return [
            (_("Stick"), _("Steer")),
            *((self.caps[each.action], _(each.essential)) for each in buttons),
            (self.caps["throttle"], _("Throttle")),
            (self.caps["pause"], _("Pause")),
        ]


class PanelPadLegend(PadLegend):
    """For a scene that is not flown, and has a layout of its own."""

    def __init__(self, keymap: Keymap, buttons: Mapping[str, str], sticks: Keys) -> None:
        """`sticks` says what the stick and the direction pad do."""
        self._sticks = [(_(control), _(label)) for control, label in sticks]
        super().__init__(keymap, {b: a for b, a in buttons.items() if b in BUTTON_CAPS}, False)

    def table(self) -> Keys:
        return [*self._named(essential_only=False), (self.caps["pause"], _("Pause and resume"))]

    def _strip(self) -> Keys:
        return [*self._named(essential_only=True), (self.caps["pause"], _("Pause"))]

    def _named(self, essential_only: bool) -> Keys:
        buttons = [
            (self.caps[action], _(essential if essential_only else label))
            for action, _keys, label, essential in self._keymap.bindings
            if action in self._own.keys() - STICK_CAPS and (essential or not essential_only)
        ]
        return [*self._sticks, *buttons]
