"""Who is flying a plane: the player's hands, or a pilot that stands in for them."""

from game.scenes.flight.cockpit import ScriptedPilot
from game.scenes.flight.modes.mode import Mode
from game.scenes.scene import PilotChoice
from game.world.controls import STEP_S, Controls
from game.world.pilots import PILOTS
from game.world.pilots.pilot import Pilot

# Time to notice a slip onto the autopilot's key, and to take over again.
FORGIVEN_S = 2.0
# The pilot that the mode gives to a flyer of its line-up.
COMPUTER = "computer"


class Seat:
    def __init__(self) -> None:
        self._stand_in: PilotChoice = "auto"
        self.is_engaged = False
        # A stand-in that the game put there stays through a restart. One from a key does not.
        self.is_unattended = False

    @property
    def is_assisted(self) -> bool:
        return self._assisted_s > FORGIVEN_S

    def begin(self, mode: Mode) -> None:
        """For each try."""
        self._mode, self._assisted_s = mode, 0.0
        self.is_engaged = self.is_unattended
        self.brief_anew()

    def hand_over(self, pilot: PilotChoice) -> None:
        if pilot != self._stand_in or not self.is_engaged:
            self.brief_anew()
        self._stand_in, self.is_engaged, self.is_unattended = pilot, True, True

    def toggle(self) -> None:
        self.is_engaged, self.is_unattended = not self.is_engaged, False
        self.brief_anew()

    def brief_anew(self) -> None:
        self._pilot: Pilot | None = None
        self._decided: Controls | None = None

    def get_ready(self) -> bool:
        """Makes the computer's pilot, if the next step would have to. Gives whether it did."""
        if self._pilot or self._stand_in != COMPUTER or self._mode.flyer.wreck is not None:
            return False
        self._pilot = self._new_pilot(COMPUTER)
        return True

    def think_ahead(self) -> None:
        """Asks the pilot now for the next step's controls. It sees the same world either way."""
        if self._pilot and self.is_engaged and self._mode.flyer.wreck is None:
            self._decided = self._pilot.controls()

    def controls(self, hands: Controls) -> Controls:
        # Past the finish the autopilot keeps the plane in the air until the results come up.
        is_over = self._mode.outcome == "finished"
        if not (self.is_engaged or is_over):
            return hands
        self._assisted_s += 0 if is_over else STEP_S
        choice = "auto" if is_over and self._stand_in != COMPUTER else self._stand_in
        self._pilot = self._pilot or self._new_pilot(choice)
        decided, self._decided = self._decided, None
        return decided or self._pilot.controls()

    def _new_pilot(self, choice: PilotChoice) -> Pilot:
        if choice == COMPUTER:
            return self._mode.computer_pilot()
        if isinstance(choice, str):
            return PILOTS[choice](self._mode.briefing())
        return ScriptedPilot(choice, self._mode)
