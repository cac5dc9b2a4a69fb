"""Which key means what, and how keys are named to the player."""

from collections.abc import Mapping, Sequence

from game.scenes.scene import Binding

EVERYWHERE = (
    Binding("pause", ("P", "ESCAPE", "PAUSE"), "Pause"),
    Binding("help", ("F1",), "All keys"),
    Binding("figures", ("F3",), "Frame rate and camera"),
    Binding("antialias", ("BRACKETLEFT",), "Anti-aliasing"),
    Binding("fullscreen", ("F11",), "Full screen"),
    Binding("screenshot", ("F12",), "Screenshot"),
)
GLOBAL_ACTIONS = {key: binding.action for binding in EVERYWHERE for key in binding.keys}
DIGITS = {f"{prefix}_{digit}": digit for prefix in ("", "NUM") for digit in range(10)}
CAPS = {
    "UP": "↑",
    "DOWN": "↓",
    "LEFT": "←",
    "RIGHT": "→",
    "ESCAPE": "Esc",
    "LSHIFT": "Shift",
    "RSHIFT": "Right Shift",
    "LCTRL": "Ctrl",
    "RCTRL": "Right Ctrl",
    "BRACKETLEFT": "[",
    "BRACKETRIGHT": "]",
    "COMMA": ",",
    "PERIOD": ".",
    "SLASH": "/",
}


def cap(key: str) -> str:
    return CAPS.get(key, key.strip("_").replace("_", " ").title())


class Keymap:
    def __init__(self, bindings: Sequence[Binding], moved: Mapping[str, str]) -> None:
        self.bindings = [
            binding._replace(keys=(moved[binding.action],)) if binding.action in moved else binding
            for binding in bindings
        ]
        # A key that the player chose wins over an action that has it by default.
        by_rank = sorted(self.bindings, key=lambda binding: binding.action in moved)
        self.actions = {key: binding.action for binding in by_rank for key in binding.keys}
        self.caps = {binding.action: cap(binding.keys[0]) for binding in self.bindings}

    def rebound(self, moved: Mapping[str, str], action: str, key: str) -> dict[str, str]:
        """The moved keys after this change. An action that had the key gets this one's old key."""
        old_key = next(binding.keys[0] for binding in self.bindings if binding.action == action)
        swap = {self.actions[key]: old_key} if key in self.actions else {}
        return {**moved, **swap, action: key}

    def help(self, essential_only: bool = False) -> list[tuple[str, str]]:
        """Key caps and labels. Actions with the same label share a line."""
        lines: dict[str, list[str]] = {}
        for binding in self.bindings:
            if binding.essential or not essential_only:
                label = binding.essential if essential_only else binding.label
                lines.setdefault(label, []).append(self.caps[binding.action])
        return [(" ".join(caps), label) for label, caps in lines.items()]
