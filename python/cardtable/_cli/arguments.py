"""The commands and their options."""

import argparse
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from .._core import __version__
from .._core.game24 import Rules as NumberRules
from .._core.zhajinhua import Betting, Rules
from .._language import is_chinese
from .option_types import SWITCHES, encoding, lang, rules_reader, target_or_range, tiles, whole
from .words import ARGPARSE_IN_CHINESE, help_for, say


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, **options: Any) -> None:
        super().__init__(
            prog, add_help=False, formatter_class=argparse.RawDescriptionHelpFormatter, **options
        )
        self._all = self.add_argument_group(help_for("arguments"))
        self._all.add_argument("-h", "--help", action="help", help=help_for("--help"))

    def add(self, name: str, about: str = "", **options: Any) -> None:
        """`about` is the help, if the words have none under the argument's name."""
        self._all.add_argument(name, help=about or help_for(name), **options)

    def add_flags(self, *names: str) -> None:
        for name in names:
            self.add(name, action="store_true")

    def add_formats(self, *names: str) -> None:
        formats = self._all.add_mutually_exclusive_group()
        for name in names:
            formats.add_argument(name, action="store_true", help=help_for(name))

    def add_numbers(self, **defaults: int | None) -> None:
        for name, default in defaults.items():
            self.add(f"--{name}", type=whole, default=default, metavar="N")

    def add_rules(self, kind: type, default: str | None = "standard") -> None:
        presets = {
            NumberRules: f"standard, tv_countdown, {','.join(SWITCHES)}",
            Rules: "standard, script, article, teen_patti, muflis, ak47, brag, three_card_poker",
            Betting: "standard, teen_patti, brag",
        }
        name = "--betting" if kind is Betting else "--rules"
        self.add(name, help_for(name, presets[kind]), type=rules_reader(kind), default=default)

    def error(self, message: str) -> NoReturn:
        raise ValueError(say("see help", message, self.prog))


@contextmanager
def _argparse_in_users_language() -> Iterator[None]:
    """argparse looks each of its phrases up by its English, through the function `_`."""
    usual = vars(argparse)["_"]
    vars(argparse)["_"] = lambda english: (
        ARGPARSE_IN_CHINESE.get(english, english) if is_chinese() else english
    )
    try:
        yield
    finally:
        vars(argparse)["_"] = usual


def _games(parser: Parser) -> None:
    parser.add("--target")
    parser.add("--file", metavar="PATH")
    parser.add("--columns", metavar="NAMES")
    parser.add("--target-column", metavar="NAME")
    parser.add("--encoding", type=encoding)
    parser.add_flags("--ragged")
    parser.add_rules(NumberRules)
    parser.add_formats("--json", "--csv")


def _solve(parser: Parser) -> None:
    parser.add("cards", help_for("number cards"), nargs="*", metavar="CARD")
    parser.add_flags("--all", "--steps")
    parser.set_defaults(answer_column=None)
    _games(parser)


def _check(parser: Parser) -> None:
    parser.add("cards", help_for("answer and cards"), nargs="*", metavar="ANSWER CARD")
    parser.add_flags("--extract", "--marked", "--strict")
    parser.add("--answer-column", metavar="NAME")
    _games(parser)


def _puzzles(parser: Parser) -> None:
    parser.add("count", type=whole, metavar="COUNT")
    parser.add_numbers(size=4, low=1, high=13, large=None, seed=None)
    parser.add("--target", help_for("targets"), type=target_or_range, default="24")
    parser.add("--solvable", action=argparse.BooleanOptionalAction, default=True)
    parser.add("--difficulty")
    parser.add("--tiles", type=tiles)
    parser.add("--worksheet", metavar="PATH")
    parser.add("--title")
    parser.add_rules(NumberRules)
    parser.add_formats("--json", "--csv")


def _cards(parser: Parser) -> None:
    parser.add_numbers(seed=None)
    parser.add_rules(Rules)
    parser.add_flags("--json")


def _deal(parser: Parser) -> None:
    parser.add("players", nargs="*", metavar="NAME")
    _cards(parser)


def _equity(parser: Parser) -> None:
    parser.add("cards", help_for("playing cards"), nargs="*", metavar="CARD")
    parser.add_numbers(opponents=None, samples=None)
    parser.add("--known", action="append", default=[], metavar="HAND")
    parser.add("--dead", action="append", default=[], metavar="CARDS")
    parser.add("--at-least", action="append", metavar="HAND")
    _cards(parser)


def _simulate(parser: Parser) -> None:
    parser.add("rounds", type=whole, metavar="ROUNDS")
    parser.add_numbers(players=4, start=0, threads=None)
    _cards(parser)


def _play(parser: Parser) -> None:
    parser.add("--players", help_for("seats"), type=whole, default=3, metavar="N")
    parser.add_numbers(chips=200, seed=None)
    parser.add_rules(Rules, default=None)
    parser.add_rules(Betting)


def _play_24(parser: Parser) -> None:
    parser.add_numbers(rounds=10, seed=None)
    parser.add("--difficulty")
    parser.add("--target", help_for("targets"), type=target_or_range, default="24")
    parser.add("--seconds", type=float)
    parser.add_rules(NumberRules)


# For each command, the module that runs it, and what adds its options. Only the one named is loaded.
COMMANDS = {
    "solve": ("number_commands", _solve),
    "check": ("number_commands", _check),
    "puzzles": ("number_commands", _puzzles),
    "deal": ("card_commands", _deal),
    "equity": ("card_commands", _equity),
    "simulate": ("card_commands", _simulate),
    "play": ("play", _play),
    "play 24": ("play", _play_24),
}
GAMES = dict.fromkeys(["24", "２４", "24点"], "play 24") | dict.fromkeys(["zhajinhua", "炸金花"], "play")


def language_in(arguments: list[str]) -> str | None:
    """The value of --lang, which comes before all else, as help and errors are in that language."""
    found = re.findall(r"\0--l(?:a|an|ang)?[\0=]\W*(en|zh)(?![a-z])", "\0".join(["", *arguments]).lower())
    return found[-1] if found else None


@_argparse_in_users_language()
def parse(arguments: list[str]) -> argparse.Namespace:
    # A space keeps -1/2 and -4+7*4 from being taken for options.
    words = [f" {word}" if re.match(r"-[^-]", word) and word != "-h" else word for word in arguments]
    # --lang may stand before the command too.
    start = 0
    if len(words) > 1 and words[0].startswith("--la"):
        start = 1 if "=" in words[0] else 2
    name, *rest = words[start:] or ["--help"]
    rest += words[:start]
    games = [at for at, word in enumerate(rest) if word in GAMES and not _is_value(rest, at)]
    if name == "play" and games:
        name = GAMES[rest.pop(games[0])]
    if name not in COMMANDS:
        return _parser_of_commands().parse_args([name, *rest])
    parser = Parser(f"cardtable {name}", description=help_for(name))
    module, add_options = COMMANDS[name]
    add_options(parser)
    parser.add("--lang", type=lang)
    parser.set_defaults(module=module, function=name.replace(" ", "_"))
    # Left to itself, argparse would cut off as many characters as the English "usage: " has.
    parser.usage = "cardtable" + parser.format_usage().partition("cardtable")[2].rstrip()
    return parser.parse_intermixed_args(rest)


def _is_value(words: list[str], place: int) -> bool:
    return place > 0 and words[place - 1].startswith("--") and "=" not in words[place - 1]


def _parser_of_commands() -> Parser:
    """It can only give help, the version or an error."""
    parser = Parser("cardtable", description=help_for("cardtable"), epilog=help_for("epilog"))
    parser.add("--version", action="version", version=f"cardtable {__version__}")
    commands = parser.add_subparsers(title=help_for("commands"), metavar="COMMAND", required=True)
    for name in filter(str.isalpha, COMMANDS):
        commands.add_parser(name, help=help_for(name))
    return parser
