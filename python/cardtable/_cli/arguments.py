"""The commands and their options."""

import argparse
import json
import re
from collections.abc import Callable
from decimal import Decimal
from typing import NoReturn

from .. import __version__, game24, zhajinhua
from . import card_commands, number_commands
from .play import play

EXAMPLES = """examples:
  cardtable solve 3 3 8 8
  cardtable solve 25 50 75 100 3 6 --target 952 --rules tv_countdown --steps
  cardtable check "8/(3-8/3)" 3 3 8 8
  cardtable puzzles 20 --difficulty hard
  cardtable deal Ann Bo Cy
  cardtable equity As Kh Jd --opponents 3
  cardtable simulate 1e8
  cardtable play --lang zh

exit codes: 0; 1 for no solution or a wrong answer; 2 for bad input"""

SWITCHES = ("powers", "factorials", "roots", "joined", "ordered")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def whole(text: str) -> int:
    plain = text.strip()
    if re.fullmatch(r"\d{1,3}(,\d{3})+", plain):
        plain = plain.replace(",", "")
    if re.fullmatch(r"[-+]?\d[\d_]{0,40}(\.\d+)?([eE]\+?\d{1,2})?", plain):
        number = Decimal(plain)
        if number == int(number):
            return int(number)
    raise argparse.ArgumentTypeError(f"{text.strip()!r} is no whole number, such as 20 or 1e8")


def target_or_range(text: str) -> str | range:
    ends = re.split(r"\.\.|(?<=\d)-", text, maxsplit=1)
    return range(whole(ends[0]), whole(ends[1]) + 1) if len(ends) == 2 else text


def tiles(text: str) -> str | list[int]:
    return [*map(whole, re.findall(r"[^\s,，、\[\]]+", text))] if re.search(r"\d", text) else text


def encoding(name: str) -> str:
    try:
        "1".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{name!r} is no encoding, such as utf-8, gb18030 or big5") from None
    return name


def rules_reader(rules_class: Callable[..., object]) -> Callable[[str], object]:
    def read(text: str) -> object:
        words = re.findall(r"\w+", text.lower())
        if rules_class is game24.Rules and words and set(words) <= {*SWITCHES, "tv_countdown"}:
            preset = game24.TV_COUNTDOWN if "tv_countdown" in words else game24.STANDARD
            return preset.replace(**{switch: switch in words for switch in SWITCHES})
        try:
            return rules_class(**json.loads(text)) if re.search("[{=:]", text) else text
        except json.JSONDecodeError as error:
            raise argparse.ArgumentTypeError(f'{text!r} is no JSON, such as {{"option": "value"}}') from error
        except (ValueError, TypeError, RecursionError) as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return read


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser(
        prog="cardtable",
        description="The 24 game and Zha Jin Hua.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"cardtable {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        run: Callable[[argparse.Namespace], int], rules_class: Callable[..., object], presets: str
    ) -> Parser:
        added = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        added.set_defaults(run=run)
        added.add_argument(
            "--rules",
            type=rules_reader(rules_class),
            default="standard",
            help=f"{presets}, or Rules' options as JSON",
        )
        if run is play:
            return added
        formats = added.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="print JSON Lines")
        if rules_class is game24.Rules:
            formats.add_argument(
                "--csv", action="store_true", help="print CSV that a spreadsheet opens as it is"
            )
        return added

    _add_number_commands(
        lambda run: command(run, game24.Rules, f"standard, tv_countdown, any of {','.join(SWITCHES)}")
    )
    _add_card_commands(
        lambda run: command(
            run,
            zhajinhua.Rules,
            "standard, script, article, teen_patti, muflis, ak47, brag, three_card_poker",
        )
    )

    # A space keeps -1/2 and -4+7*4 from being taken for options.
    name, *rest = [
        f" {word}" if re.match(r"-[^-]", word) and word != "-h" else word for word in arguments
    ] or ["--help"]
    if name in ("solve", "check", "puzzles"):
        rest = [*map(_spelled_out, rest)]
    return (
        commands.choices[name].parse_intermixed_args(rest)
        if name in commands.choices
        else parser.parse_args([name, *rest])
    )


def _spelled_out(word: str) -> str:
    """Keeps an abbreviation such as --t for --target, although newer options start the same way."""
    start, equals, value = word.partition("=")
    options = [option for option in ("--target", "--low") if len(start) > 2 and option.startswith(start)]
    return options[0] + equals + value if options else word


NewCommand = Callable[[Callable[[argparse.Namespace], int]], Parser]


def _add_number_commands(command: NewCommand) -> None:
    solve = command(number_commands.solve)
    solve.add_argument("cards", nargs="*", metavar="CARD")
    solve.set_defaults(answer_column=None)
    solve.add_argument("--all", action="store_true", help="list every distinct solution")
    solve.add_argument("--steps", action="store_true", help="show the working")

    check = command(number_commands.check)
    check.add_argument(
        "cards",
        nargs="*",
        metavar="ANSWER CARD",
        help="an answer and its cards; with --file, any cards that all share",
    )
    check.add_argument("--answer-column", metavar="NAME", help="the column of the file that holds answers")
    check.add_argument(
        "--extract", action="store_true", help="find the final answer in a long reply, and judge it strictly"
    )
    check.add_argument("--strict", action="store_true", help="every = must be true, and no prose may follow")
    check.add_argument("--lang", choices=["en", "zh"], default="en", help="the language of the verdict (en)")
    for parser in solve, check:
        parser.add_argument("--target", help="the number to make (each row's own, or else 24)")
        parser.add_argument(
            "--file", metavar="PATH", help="CSV, TSV, Markdown, JSON or plain lines; - is stdin"
        )
        parser.add_argument(
            "--columns", metavar="NAMES", help="the columns that hold cards, as in a,b,c,d or 2-5"
        )
        parser.add_argument("--target-column", metavar="NAME", help="the column that holds targets")
        parser.add_argument(
            "--encoding", type=encoding, help="the file's encoding, if it is not found rightly"
        )

    puzzles = command(number_commands.puzzles)
    puzzles.add_argument("count", type=whole, metavar="COUNT")
    puzzles.add_argument("--size", type=whole, default=4, help="cards in a puzzle (4)")
    puzzles.add_argument("--low", type=whole, default=1, help="the lowest card (1)")
    puzzles.add_argument("--high", type=whole, default=13, help="the highest card (13)")
    puzzles.add_argument(
        "--target", type=target_or_range, default="24", help="a number (24), or a range such as 100..999"
    )
    puzzles.add_argument(
        "--solvable",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="puzzles that have a solution, or that have none",
    )
    puzzles.add_argument("--difficulty", help="easy, medium or hard")
    puzzles.add_argument(
        "--tiles", type=tiles, help="draw from a bag: tv_countdown, or a list such as 1,1,2,25"
    )
    puzzles.add_argument("--large", type=whole, help="how many of the tiles drawn are above 10")
    puzzles.add_argument("--worksheet", metavar="PATH", help="write a sheet to print, as HTML")
    puzzles.add_argument("--title", help="the worksheet's title")
    puzzles.add_argument("--lang", choices=["en", "zh"], default="en", help="the worksheet's language (en)")
    _add_seed(puzzles)


def _add_card_commands(command: NewCommand) -> None:
    deal = command(card_commands.deal)
    deal.add_argument("players", nargs="*", metavar="NAME", help="the players' names, or their number (4)")

    equity = command(card_commands.equity)
    equity.add_argument("cards", nargs="*", metavar="CARD", help="up to three cards")
    equity.add_argument("--opponents", type=whole, default=1, help="unknown hands (1)")
    equity.add_argument(
        "--known",
        action="append",
        default=[],
        metavar="HAND",
        help="a further opponent's hand, in quotes; may be repeated",
    )
    equity.add_argument(
        "--dead", action="append", default=[], metavar="CARDS", help="cards out of play, in quotes"
    )
    equity.add_argument(
        "--at-least",
        action="append",
        metavar="HAND",
        help="a category or a hand that every unknown hand reaches; or one for each, if repeated",
    )
    equity.add_argument("--samples", type=whole, help="sample this many deals")

    simulate = command(card_commands.simulate)
    simulate.add_argument("rounds", type=whole, metavar="ROUNDS")
    simulate.add_argument("--players", type=whole, default=4, help="seats at the table (4)")
    simulate.add_argument("--start", type=whole, default=0, help="the number of the first round (0)")
    simulate.add_argument("--threads", type=whole, help="one a core by default")

    table = command(play)
    table.add_argument("--players", type=whole, default=3, help="seats at the table, with yours (3)")
    table.add_argument("--chips", type=whole, default=200, help="everyone's chips at the start (200)")
    table.add_argument(
        "--betting",
        type=rules_reader(zhajinhua.Betting),
        default="standard",
        help="standard, teen_patti, brag, or Betting's options as JSON",
    )
    table.add_argument("--lang", choices=["en", "zh"], default="en", help="the language of the table (en)")
    for parser in deal, equity, simulate, table:
        _add_seed(parser)


def _add_seed(parser: Parser) -> None:
    parser.add_argument("--seed", type=whole, help="gives the same result every time")
