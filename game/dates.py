"""Dates as players type and read them."""

from datetime import UTC, date, datetime

from game.errors import PlayerError
from game.i18n import N_, _

# The planets' positions can be trusted over this span.
EARLIEST, LATEST = datetime(1700, 1, 1, tzinfo=UTC), datetime(2300, 1, 1, tzinfo=UTC)
# strftime would follow the system's language, and not the game's.
MONTHS = (
    *(N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun")),
    *(N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec")),
)


def shown(day: date) -> str:
    month = _(MONTHS[day.month - 1])
    return _("{day} {month} {year}").format(day=day.day, month=month, year=day.year)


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
