"""Which key means what, and how keys are named to the player."""

from collections.abc import Mapping, Sequence

from game.i18n import N_, NC_, _
from game.scenes.scene import Binding, of_player

EVERYWHERE = (
    Binding("pause", ("P", "ESCAPE", "PAUSE"), N_("Pause")),
    Binding("help", ("F1",), N_("All keys")),
    Binding("debug overlay", ("F3",), N_("Frame rate and camera")),
    Binding("antialias", ("BRACKETLEFT",), N_("Anti-aliasing")),
    Binding("fullscreen", ("F11",), N_("Full screen")),
    Binding("screenshot", ("F12",), N_("Screenshot")),
)
GLOBAL_ACTIONS = {key: binding.action for binding in EVERYWHERE for key in binding.keys}
SHIFT_KEYS = {"LSHIFT", "RSHIFT"}
DIGITS = {f"{prefix}_{digit}": digit for prefix in ("", "NUM") for digit in range(10)}
CAPS = {
    "UP": "↑",
    "DOWN": "↓",
    "LEFT": "←",
    "RIGHT": "→",
    "ESCAPE": N_("Esc"),
    "LSHIFT": N_("Shift"),
    "RSHIFT": N_("Right Shift"),
    "LCTRL": N_("Ctrl"),
    "RCTRL": N_("Right Ctrl"),
    "BRACKETLEFT": "[",
    "BRACKETRIGHT": "]",
    # On a cap, the marks themselves would be specks.
    "COMMA": N_("Comma"),
    "PERIOD": N_("Dot"),
    "SLASH": "/",
    "BACKSLASH": "\\",
    "SEMICOLON": ";",
    "APOSTROPHE": "'",
    "GRAVE": "`",
    "MINUS": "-",
    "EQUAL": "=",
    "SPACE": NC_("key", "Space"),
    "TAB": N_("Tab"),
    "SHIFT+TAB": N_("Shift+Tab"),
    "ENTER": N_("Enter"),
    "NUM_ENTER": N_("Num Enter"),
    "BACKSPACE": N_("Backspace"),
    "DELETE": NC_("key", "Delete"),
    "INSERT": N_("Insert"),
    "HOME": N_("Home"),
    "END": NC_("key", "End"),
    "PAGEUP": N_("Page Up"),
    "PAGEDOWN": N_("Page Down"),
    "CAPSLOCK": N_("Caps Lock"),
    "LALT": N_("Alt"),
    "RALT": N_("Right Alt"),
}


def cap(key: str) -> str:
    if key in CAPS:
        return _(CAPS[key])
    if key.startswith("NUM_"):
        return _("Num {key}").format(key=printed_on(key.removeprefix("NUM_")))
    return printed_on(key)


def printed_on(key: str) -> str:
    """A letter, a digit or a function key is the same in every language."""
    return key.strip("_").replace("_", " ")


def global_help() -> list[tuple[str, str]]:
    """Key caps and labels for what works in every scene."""
    return [
        (_("Click  P  Esc"), _("Pause and resume")),
        *((cap(each.keys[0]), _(each.label)) for each in EVERYWHERE if each.action != "pause"),
        (_("Alt+Enter"), _("Full screen")),
    ]


class Keymap:
    def __init__(self, bindings: Sequence[Binding], moved: Mapping[str, str]) -> None:
        self.bindings = [
            binding._replace(keys=(moved[binding.action],)) if binding.action in moved else binding
            for binding in bindings
        ]
        # A key that the player chose wins over an action that has it by default.
        by_rank = sorted(self.bindings, key=lambda binding: binding.action in moved)
        self.actions = {key: binding.action for binding in by_rank for key in binding.keys}

    @property
    def caps(self) -> dict[str, str]:
        """For each action, the name of its key."""
        return {binding.action: cap(binding.keys[0]) for binding in self.bindings}

    def of_player(self, player: int) -> Keymap:
        """Where two play: this one's keys and those of both, by the actions' plain names."""
        own = [
            binding._replace(action=binding.action.removeprefix(prefix), keys=keys)
            for binding in self.bindings
            for prefix in (of_player(player, ""), of_player(None, ""))
            if binding.action.startswith(prefix)
            and (keys := tuple(key for key in binding.keys if self.actions[key] == binding.action))
        ]
        return Keymap(own, {})

    def rebound(self, moved: Mapping[str, str], action: str, key: str) -> dict[str, str]:
        """The moved keys after this change. An action that had the key gets this one's old key."""
        old_key = next(binding.keys[0] for binding in self.bindings if binding.action == action)
        swap = {self.actions[key]: old_key} if key in self.actions else {}
        return {**moved, **swap, action: key}

    def essentials(self) -> list[tuple[str, str]]:
        """Key caps and labels. Actions share a line by their message, never by its translation."""
        lines: dict[str, list[str]] = {}
        for binding in self.bindings:
            if binding.essential:
                lines.setdefault(binding.essential, []).append(cap(binding.keys[0]))
        return [(" ".join(caps), _(label)) for label, caps in lines.items()]
