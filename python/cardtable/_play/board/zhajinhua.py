"""Zha Jin Hua's board. It knows of the cards only what the player's `View` holds."""

from functools import partial

from ..._core.zhajinhua import Action, Event, View
from ..._display.seats import seats
from ..._display.text import worth
from ..advice import help_lines, odds_lines
from ..zhajinhua import Evening
from .base import Board, Message, Offer, Scene
from .outcome import CONSEQUENCES, last_move, reasons
from .words import say

# The seconds before a bot moves. A player who is out, or waits on many, gets the quicker pace.
PACE, QUICK_PACE = 0.9, 0.5
PAUSE_AFTER_COMPARING = 2.0
FEW_PLAYERS = 6
TONES = {"call": "main", "accept": "main", "fold": "risky", "all_in": "risky"}


class EveningBoard(Board):
    def __init__(self, evening: Evening) -> None:
        super().__init__()
        self._begin(evening)

    def _begin(self, evening: Evening) -> list[str]:
        self._evening, self._has_left, self._panel = evening, False, "log"
        return []

    def _act(self, action: Action, _: Message) -> list[str]:
        self._panel = "log"
        return self._evening.act(action)

    def _open(self, panel: str, _: Message) -> list[str]:
        self._panel = panel
        return []

    def _skip_ahead(self, _: Message) -> list[str]:
        said = []
        while not self._evening.is_hand_over and not self._evening.is_your_move:
            said = self._evening.go_on()
        return said

    def _next_hand(self, _: Message) -> list[str]:
        self._evening.next_hand()
        self._panel = "log"
        return [self._evening.heading()]

    def _leave(self, _: Message) -> list[str]:
        self._evening.leave()
        self._has_left = True
        return [self._evening.summary().remark]

    def offers(self) -> dict[str, Offer]:
        evening = self._evening
        again = Offer(lambda _: self._begin(evening.again()), say("again"), "main")
        if self._has_left:
            return {"again": again}
        if evening.is_hand_over:
            moves = (
                {"again": again}
                if evening.ending()
                else {"next": Offer(self._next_hand, say("next hand"), "main")}
            )
        elif evening.is_your_move:
            moves = self._actions()
        else:
            # Among the actions, a late click on it would hit whatever bet takes its place.
            moves = {
                "go on": Offer(lambda _: evening.go_on()),
                "skip": Offer(self._skip_ahead, say("skip ahead"), "quiet"),
            }
        panels = {panel: Offer(partial(self._open, panel)) for panel in self._panels()}
        return moves | panels | {"leave": Offer(self._leave, say("leave"), "quiet")}

    def _actions(self) -> dict[str, Offer]:
        evening, view, offers = self._evening, self._evening.view(), {}
        for action in view.actions:
            # The seat stands for a comparison.
            label = "" if action.kind == "compare" else say(f"do {action.kind}", action.stake)
            offers[_move(action, view)] = Offer(
                partial(self._act, action), label, TONES.get(action.kind, "plain"), action.cost
            )
        if evening.can_call:
            offers["call to the end"] = Offer(lambda _: evening.call_to_the_end(), say("call to the end"))
        return offers

    def _panels(self) -> list[str]:
        view = self._evening.view()
        has_chances = view.turn is not None and view.player in view.live
        return ["log", "odds", "totals", "help"] if has_chances else ["log", "totals", "help"]

    def describe(self) -> Scene:
        evening, view = self._evening, self._evening.view()
        scene: Scene = {"game": "zhajinhua", "name": say("zhajinhua"), "title": say("zhajinhua")}
        if self._has_left:
            return scene | {"summary": evening.summary()._asdict()}
        scene["title"] = say("hand number", evening.number)
        scene["table"] = {
            "seats": self._seats(view),
            "middle": self._outcome(view) if evening.is_hand_over else _pot(view),
            "prompt": self._prompt(view),
            "compare": _compare_button(view) if evening.is_your_move else None,
            "panel": self._side_panel(view),
        }
        if not evening.is_hand_over and not evening.is_your_move:
            scene["timed"] = {"move": "go on", "seconds": _pause(view)}
        return scene

    def _seats(self, view: View) -> list[dict[str, object]]:
        latest = {event.player: event for event in view.history if event.kind not in CONSEQUENCES}
        winners = {event.player for event in view.history if event.kind == "win"}
        comparisons = {
            action.against: _move(action, view) for action in view.actions if action.kind == "compare"
        }
        described: list[dict[str, object]] = []
        for name, seat in zip(view.chips, seats(view), strict=True):
            # The bubble lies on the cards, so only on those that are face down.
            is_hidden = name in view.live and name != view.player and not seat.hand
            event = latest.get(name) if is_hidden and view.turn is not None else None
            cards = " ".join(map(str, seat.cards)) if seat.hand else say("face down")
            described.append(
                {
                    "name": seat.name,
                    "chips": seat.chips,
                    "cards": [card and str(card) for card in seat.cards],
                    "worth": worth(seat.hand) if seat.hand else "",
                    "status": seat.status,
                    "did": say(f"did {event.kind}", event.chips, event.stake) if event else "",
                    "is_in": name in view.live,
                    "has_seen": name in view.seen,
                    "has_turn": name == view.turn,
                    "has_won": name in winners,
                    "move": "look" if name == view.player else comparisons.get(name),
                    "in_words": say("seat", seat.name, seat.chips, seat.status, cards if seat.cards else ""),
                }
            )
        return described

    def _outcome(self, view: View) -> dict[str, object]:
        wins = [event for event in last_move(view) if event.kind == "win"]
        return {"headline": say("comma").join(self._evening.told(wins)), "lines": reasons(view)}

    def _prompt(self, view: View) -> str:
        evening = self._evening
        if evening.is_hand_over:
            return " ".join(filter(None, [evening.result(), evening.ending()]))
        if not evening.is_your_move and (losses := evening.told(_losses(view))):
            return losses[0]
        if not evening.is_your_move:
            return say("calling") if view.turn == view.player else say("their turn", view.turn)
        if any(action.kind == "accept" for action in view.actions):
            challenges = [event for event in view.history if event.kind == "compare"]
            return say("challenged", challenges[-1].player)
        return say("your turn" if evening.can_call else "cannot call")

    def _side_panel(self, view: View) -> dict[str, object]:
        panels = self._panels()
        chosen = self._panel if self._panel in panels else "log"
        panel: dict[str, object] = {
            "tabs": [[each, say(each)] for each in panels],
            "chosen": chosen,
            "lines": [],
        }
        if chosen == "totals":
            panel["grid"] = self._evening.summary()._asdict()
        elif chosen == "odds":
            panel["lines"] = list(odds_lines(view))
        elif chosen == "help":
            panel["lines"] = [say("aim"), say("kinds"), *help_lines(view.betting, view.rules, is_typed=False)]
        else:
            panel["lines"] = [self._evening.heading(), *self._evening.told(view.history)]
        return panel


def _move(action: Action, view: View) -> str:
    """Names a seat and not a player, so that a page can play its saved moves again in the other language."""
    return str(action) if action.against is None else f"compare {[*view.chips].index(action.against)}"


def _losses(view: View) -> list[Event]:
    return [event for event in last_move(view) if event.kind == "lose"]


def _pause(view: View) -> float:
    if _losses(view):
        return PAUSE_AFTER_COMPARING
    return PACE if view.player in view.live and len(view.live) <= FEW_PLAYERS else QUICK_PACE


def _pot(view: View) -> dict[str, object]:
    return {"pot": f"{view.pot:,}", "headline": say("pot"), "lines": [say("stake", view.stake, view.round)]}


def _compare_button(view: View) -> dict[str, str] | None:
    """Every opponent costs the same."""
    costs = [action.cost for action in view.actions if action.kind == "compare"]
    if not costs:
        return None
    label = say("do compare")
    return {
        "label": label,
        "price": f"{costs[0]:,}",
        "name": say("priced", label, costs[0]),
        "prompt": say("choose"),
    }
