"""Dates as players type them."""

from datetime import UTC, datetime

from game.errors import PlayerError
from game.i18n import _

# The planets' positions can be trusted over this span.
EARLIEST, LATEST = datetime(1700, 1, 1, tzinfo=UTC), datetime(2300, 1, 1, tzinfo=UTC)


def parse(text: str) -> datetime:
    """ISO 8601. Without a zone it is UTC."""
    try:
        moment = datetime.fromisoformat(text.strip().upper().removesuffix("UTC").strip())
    except ValueError:
        raise PlayerError(
            _("“{text}” is not a date like 2027-08-02 or 2027-08-02 10:07").format(text=text)
        ) from None
    moment = moment.replace(tzinfo=moment.tzinfo or UTC)
    if not EARLIEST <= moment <= LATEST:
        raise PlayerError(
            _("{text} is outside the years {first} to {last}").format(
                text=text, first=EARLIEST.year, last=LATEST.year - 1
            )
        )
    return moment.astimezone(UTC)
