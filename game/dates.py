"""Dates as players type them."""

from datetime import UTC, datetime

from game.errors import PlayerError

# The planets' positions can be trusted over this span.
EARLIEST, LATEST = datetime(1700, 1, 1, tzinfo=UTC), datetime(2300, 1, 1, tzinfo=UTC)


def parse(text: str) -> datetime:
    """ISO 8601. Without a zone it is UTC."""
    try:
        moment = datetime.fromisoformat(text.strip().upper().removesuffix("UTC").strip())
    except ValueError:
        raise PlayerError(f"“{text}” is not a date like 2027-08-02 or 2027-08-02 10:07") from None
    moment = moment.replace(tzinfo=moment.tzinfo or UTC)
    if not EARLIEST <= moment <= LATEST:
        raise PlayerError(f"{text} is outside the years {EARLIEST.year} to {LATEST.year - 1}")
    return moment.astimezone(UTC)
