"""The command line's grammar."""

import argparse
import math
import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NoReturn

from game import dates
from game.errors import PlayerError
from game.i18n import LANGUAGES, N_, _

LARGEST_SIDE = 8192
LONGEST_S = 86_400
# What argparse says to players. It marks these for gettext, but comes with no catalogue.
ARGPARSE_TEXTS = (
    *(N_("usage: "), N_("positional arguments"), N_("options")),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("ignored explicit argument %r"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)"),
)
# So argparse is given the game's own translations.
vars(argparse)["_"] = _


class Parser(argparse.ArgumentParser):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, suggest_on_error=True, **kwargs)

    def error(self, message: str) -> NoReturn:
        raise PlayerError(_("{message} (see --help)").format(message=message))


def size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text)
    if not match or not all(1 <= int(side) <= LARGEST_SIDE for side in match.groups()):
        raise argparse.ArgumentTypeError(
            _("{text} is not like 1280x720, up to {most} a side").format(
                text=text, most=LARGEST_SIDE
            )
        )
    return int(match[1]), int(match[2])


def seconds(text: str) -> float:
    if not (math.isfinite(value := float(text)) and 0 <= value <= LONGEST_S):
        raise argparse.ArgumentTypeError(
            _("{text} is not from 0 to {most}").format(text=text, most=LONGEST_S)
        )
    return value


def seed(text: str) -> int:
    if not 0 <= (value := int(text)) < 2**63:
        raise argparse.ArgumentTypeError(
            _("{text} is not from 0 to {most}").format(text=text, most=2**63 - 1)
        )
    return value


def moment(text: str) -> datetime:
    try:
        return dates.parse(text)
    except PlayerError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def parser() -> Parser:
    # Without defaults here, an option counts the same before the command as after it.
    common = Parser(add_help=False, argument_default=argparse.SUPPRESS)
    common.add_argument("--size", type=size, metavar="WxH", help=_("of the window or the picture"))
    common.add_argument("--quality", choices=("auto", "low", "medium", "high", "ultra"))
    common.add_argument("--language", choices=tuple(LANGUAGES))
    common.add_argument("--seed", type=seed, metavar="N", help=_("makes other land"))
    common.add_argument("--aircraft", metavar="NAME|FILE")
    common.add_argument(
        "--pilot", metavar="auto|idle|novice|ace|flat-out|FILE.py", help=_("who flies")
    )
    common.add_argument("--players", type=int, choices=(1, 2), help=_("two share the screen"))
    common.add_argument("--difficulty", choices=("easy", "normal", "hard"))
    common.add_argument("--rivals", type=int, choices=range(6), metavar="0-5", help=_("in a race"))
    common.add_argument("--fullscreen", action="store_true")
    common.add_argument(
        "--date", type=moment, metavar="ISO", help=_("of the sky or the daily course")
    )
    common.add_argument("--json", action="store_true", help=_("print only JSON"))
    top = Parser("ridgeline", description=_("With no command, opens the menu."), parents=[common])
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    more = _("more heightmaps to join")

    def command(name: str, purpose: str, level: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose, parents=[common])
        if level:
            added.add_argument("level", metavar="LEVEL", help=_("an id from `list`, or a file"))
            added.add_argument("more_files", nargs="*", default=(), metavar="TILE", help=more)
        return added

    command("play", _("go straight into a level"))
    command("list", _("list the menu's entries"), level=False)
    shot = command("shot", _("save a picture"))
    shot.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.png")
    shot.add_argument("--at", type=seconds, default=2, metavar="S", help=_("seconds of flight"))
    shot.add_argument("--hud", action="store_true", help=_("with the read-outs"))
    record = command("record", _("save a clip of a level or a replay"))
    record.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.gif|FILE.mp4")
    record.add_argument("--seconds", type=seconds, metavar="S")
    record.add_argument("--at", type=seconds, default=0, metavar="S", help=_("when it starts"))
    record.add_argument("--hud", action="store_true", help=_("with the read-outs"))
    record.add_argument("--camera", choices=("chase", "cockpit", "fly-by", "director"))
    share = command("share", _("pack a level or a replay into one file for a friend"))
    share.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.ridge")
    check = command("check", _("say what a file holds, or what is wrong"), level=False)
    check.add_argument("file")
    check.add_argument("more_files", nargs="*", default=(), metavar="TILE", help=more)
    simulate = command("simulate", _("let a pilot play, with no graphics"))
    simulate.add_argument("--seconds", type=seconds, metavar="S")
    simulate.add_argument("--save-replay", type=Path, metavar="FILE.replay")
    bench = command("bench", _("time the game in a window"), level=False)
    bench.add_argument("levels", metavar="LEVEL", nargs="*", default=["free-flight"])
    bench.add_argument("--seconds", type=seconds, default=5, metavar="S")
    return top


def parse(words: Sequence[str]) -> argparse.Namespace:
    # A file or a folder that is dropped on main.py comes with no command.
    is_file = bool(words) and bool(re.match(r"(?!-).*[./\\]", words[0]))
    return parser().parse_args(["play", *words] if is_file else words)
