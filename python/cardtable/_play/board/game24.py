"""The 24 game's board."""

from .. import words as game_words
from ..game24 import Quiz
from ..words import command_in
from .base import Board, Message, Offer, Scene
from .words import say

# What a button shows, by the sign that the core takes.
SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "^": "xʸ", "!": "n!", "√": "√", "&": "12"}
WIDER_SIGNS = {"^": "powers", "!": "factorials", "√": "roots", "&": "joined"}
# The terminal's lines that tell the player to type.
FOR_CLICKING = {"dead end": "dead end", "24 start": "not understood"}


class QuizBoard(Board):
    def __init__(self, quiz: Quiz) -> None:
        super().__init__()
        self._begin(quiz)
        # What the clock said in the last scene, and the tile that the last click made.
        self._seconds_shown = 0.0
        self._latest: int | None = None

    def receive(self, message: Message) -> None:
        if message.get("move") and self.is_current(message) and "pondered" in message:
            self._quiz.set_clock(self._seconds_shown + message["pondered"])
        self._latest = None
        super().receive(message)

    def _begin(self, quiz: Quiz) -> list[str]:
        self._quiz, self._is_over = quiz, False
        # A clock must not run before the player looks.
        return [] if quiz.has_limit else self._pose()

    def _pose(self) -> list[str]:
        self._quiz.pose()
        return []

    def _finish(self) -> list[str]:
        self._is_over = True
        return [self._quiz.summary().title]

    def _type(self, text: str) -> list[str]:
        command = command_in(text)
        if command == "quit":
            return self._finish()
        if command == "help":
            return [say("how to play")]
        reworded = {game_words.say(typing): say(clicking) for typing, clicking in FOR_CLICKING.items()}
        return [reworded.get(line, line) for line in self._quiz.type(text)]

    def _click(self, message: Message) -> list[str]:
        quiz = self._quiz
        before = quiz.work.tiles
        said = quiz.click(message["first"], message["sign"], message.get("second"))
        made = [at for at, tile in enumerate(quiz.work.tiles) if tile not in before]
        if not made or not quiz.is_open:
            return said
        self._latest = made[0]
        if len(quiz.work.tiles) == 1:
            return [*said, say("undo it")]
        return said

    def offers(self) -> dict[str, Offer]:
        quiz = self._quiz
        if self._is_over:
            return {"again": Offer(lambda _: self._begin(quiz.again()), say("again"), "main")}
        if quiz.number == 0:
            return {"start": Offer(lambda _: self._pose(), say("start"), "main")}
        if not quiz.is_open and not quiz.has_more:
            return {"next": Offer(lambda _: self._finish(), say("see results"), "main")}
        finish = Offer(lambda _: self._finish(), say("finish"), "quiet")
        if not quiz.is_open:
            return {"next": Offer(lambda _: self._pose(), say("next puzzle"), "main"), "finish": finish}
        return {
            "click": Offer(self._click),
            "type": Offer(lambda message: self._type(message["text"])),
            "clock": Offer(lambda _: quiz.look_at_clock()),
            "undo": Offer(lambda _: self._type("undo"), say("undo")),
            "hint": Offer(lambda _: self._type("hint"), say("hint")),
            "no solution": Offer(lambda _: self._type("no solution"), say("no solution")),
            "skip": Offer(lambda _: self._type("skip"), say("skip")),
            "finish": finish,
        }

    def describe(self) -> Scene:
        quiz = self._quiz
        scene: Scene = {"game": "game24", "name": say("24 game"), "title": say("24 game")}
        if self._is_over:
            return scene | {"summary": quiz.summary()._asdict()}
        if quiz.number == 0:
            limit = game_words.say("time limit", quiz.limit)
            return scene | {
                "summary": {"title": limit, "head": [], "rows": [], "remark": quiz.rules_in_words()}
            }
        scene["title"] = say("puzzle number", quiz.number, len(quiz.puzzles))
        scene["puzzle"] = {
            "task": say("make", quiz.puzzle.target),
            "rules": quiz.rules_in_words(),
            "score": say("score", len(quiz.winning_times())),
            "outcome": None if quiz.is_open else quiz.results[-1].outcome,
            "slots": len(quiz.puzzle.cards),
            "tiles": self._tiles(),
            "operators": self._operators(),
            "words": {key: say(key) for key in ("how to play", "formula", "example", "enter", "time left")},
        }
        if self._latest is not None:
            scene["puzzle"]["latest"] = self._latest
        self._seconds_shown = quiz.seconds_taken()
        if quiz.has_limit and quiz.is_open:
            left = max(quiz.limit - self._seconds_shown, 0)
            scene["puzzle"]["clock"] = {"left": left, "limit": quiz.limit}
            # A browser's timer holds no more than about 24 days.
            scene["timed"] = {"move": "clock", "seconds": min(left + 0.05, 3600)}
        return scene

    def _tiles(self) -> list[dict[str, object]]:
        cards, tiles = self._quiz.cards(), self._quiz.work.tiles
        slots = [place for place, _, _ in tiles]
        # A typed step may leave two tiles on one card's place, or change their order.
        if slots != sorted(set(slots)):
            slots = list(range(len(tiles)))
        return [
            {
                "slot": slot,
                "value": value.replace("-", "−"),
                "card": None if formula else str(cards[place]),
                "formula": formula.pretty().replace("-", "−") if formula else "",
            }
            for slot, (place, value, formula) in zip(slots, tiles, strict=True)
        ]

    def _operators(self) -> list[dict[str, object]]:
        rules = self._quiz.rules
        signs = [*rules.operators, *(sign for sign, switch in WIDER_SIGNS.items() if getattr(rules, switch))]
        return [
            {"sign": sign, "label": SIGNS[sign], "name": say(f"sign {sign}"), "takes_one": sign in "!√"}
            for sign in signs
        ]
