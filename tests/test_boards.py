"""The boards without a browser: moves go in, and scenes come out."""

import json
import random
import re
from fractions import Fraction

import pytest

from cardtable import game24, zhajinhua
from cardtable._language import speaking
from cardtable._play.board.game24 import QuizBoard
from cardtable._play.board.outcome import reasons
from cardtable._play.board.zhajinhua import EveningBoard
from cardtable._play.game24 import Quiz
from cardtable._play.zhajinhua import Evening
from cardtable.game24 import Puzzle, Rules
from cardtable.zhajinhua import Betting, Table

WIDE = Rules(powers=True, factorials=True, roots=True, joined=True)


def send(board, move, **details):
    """The next scene, as the browser gets it."""
    board.receive({"move": move, "version": board.scene()["version"], **details})
    return json.loads(json.dumps(board.scene(), allow_nan=False))


def click(board, first, sign, second=None):
    return send(board, "click", first=first, sign=sign, second=second)


def board_of(cards, rules=game24.STANDARD):
    quiz = Quiz(1, rules=rules, seed=1)
    quiz.puzzles = [Puzzle(cards, 24, rules=rules)]
    return QuizBoard(quiz)


def tiles(scene):
    return [(tile["slot"], tile["value"], tile["formula"]) for tile in scene["puzzle"]["tiles"]]


def test_two_cards_become_one_where_the_second_lay():
    board = board_of((3, 3, 8, 8))
    assert tiles(click(board, 3, "/", 0)) == [(0, "8/3", "8÷3"), (1, "3", ""), (2, "8", "")]
    assert tiles(click(board, 0, "-", 1)) == [(1, "−1/3", "8÷3−3"), (2, "8", "")]
    missed = click(board, 1, "/", 0)
    assert (missed["said"], missed["puzzle"]["outcome"]) == (
        ["That comes to -24, not 24.", "You can undo a step."],
        None,
    )
    assert send(board, "hint")["said"] == ["There is no way from here: undo a step."]
    send(board, "undo"), send(board, "undo")
    assert tiles(send(board, "type", text="3 - 8/3")) == [(0, "1/3", "3−8÷3"), (2, "8", "")]
    solved = click(board, 1, "/", 0)
    assert (tiles(solved), solved["puzzle"]["outcome"]) == ([(0, "24", "8÷(3−8÷3)")], "hinted")
    assert send(board, "next")["summary"]["title"] == "Score: 1 of 1."


@pytest.mark.parametrize(
    ("rules", "move", "said"),
    [
        (Rules(fractions=False), (0, "/", 1), "fraction"),
        (Rules(negatives=False), (0, "-", 1), "negative|below zero"),
        (Rules(operators="+*"), (0, "-", 1), "not allowed"),
        (Rules(ordered=True), (0, "+", 2), "keep their order"),
        (Rules(ordered=True), (1, "+", 0), "keep their order"),
        (WIDE, (0, "√"), "sqrt|root"),
        (WIDE, (0, "&", 3), "0 to 9"),
    ],
)
def test_a_step_against_the_rules_is_refused_with_the_reason(rules, move, said):
    board = board_of((2, 3, 4, 12), rules)
    before, after = board.scene(), click(board, *move)
    assert tiles(after) == tiles(before) and re.search(said, after["said"][0])


def test_the_wider_operators_are_offered_and_work():
    board = board_of((1, 2, 3, 4), WIDE)
    assert [each["sign"] for each in board.scene()["puzzle"]["operators"]] == [*"+-*/^!√&"]
    assert tiles(click(board, 0, "&", 1))[0] == (1, "12", "12")
    assert send(board, "hint")["said"][0].startswith("Try")
    click(board, 0, "/", 1), click(board, 1, "√"), click(board, 0, "^", 1)
    assert tiles(click(board, 0, "√")) == [(3, "4", "√((12÷3)^(√4))")]
    assert click(board, 0, "!")["puzzle"]["outcome"] == "hinted"


@pytest.mark.parametrize(
    "rules",
    [game24.STANDARD, game24.TV_COUNTDOWN, WIDE, Rules(ordered=True), Rules(ordered=True, use_all=False)],
)
def test_clicks_and_typed_steps_mix_and_a_hint_leads_on_if_any_step_does(rules):
    chance = random.Random(1)
    for _ in range(400):
        cards = chance.choices([0, 1, 2, 2, 4, 4, 4, 6], k=4)
        board = board_of(cards, rules)
        scene = board.scene()
        for _ in range(chance.randint(1, 2)):
            before = [Fraction(value.replace("−", "-")) for _, value, _ in tiles(scene)]
            first, sign = chance.randrange(len(before) - 1), chance.choice("+*")
            left, right = before[first : first + 2]
            # Where cards may be skipped in a fixed order, text cannot say which of equal cards it means.
            if chance.random() < 0.5 and (rules.use_all or not rules.ordered):
                scene = send(board, "type", text=f"{left}{sign}{right}")
            else:
                scene = click(board, first, sign, first + 1)
            if scene["puzzle"]["outcome"]:
                break
            after = [Fraction(value) for _, value, _ in tiles(scene)]
            before[first : first + 2] = [left + right if sign == "+" else left * right]
            assert sorted(after) == sorted(before), (cards, scene["said"])
        else:
            is_open = game24.solvable(after, rules=rules.replace(joined=False))
            hint = send(board, "hint")["said"][0]
            assert hint.startswith("Try") == is_open or (rules == WIDE and not is_open), (cards, tiles(scene))


@pytest.mark.parametrize(
    ("cards", "rules", "moves", "said"),
    [
        ((2, 2, 6, 4), Rules(ordered=True, use_all=False), ["2*2", (0, "*", 1)], "Right"),
        ((4, 5, 5, 6), game24.STANDARD, [(1, "-", 2), "-4*6", (0, "-", 1)], "Right"),
        ((1, 2, 6, 8), game24.STANDARD, [(1, "-", 3), (2, "/", 0)], "-6 ÷ 1 = -6. Left: -6, 6"),
        ((2, 4, 4, 4), game24.TV_COUNTDOWN, [(1, "-", 0), (1, "-", 0)], "4 - 2 = 2. Left: 2, 4"),
        ((2, 2, 2, 2), game24.TV_COUNTDOWN, ["2/2", "2/2"], "2 ÷ 2 = 1. Left: 1, 1"),
    ],
)
def test_equal_numbers_are_not_confused(cards, rules, moves, said):
    board = board_of(cards, rules)
    for move in moves:
        scene = send(board, "type", text=move) if isinstance(move, str) else click(board, *move)
    assert scene["said"][0].startswith(said)


def test_a_second_message_for_one_scene_and_a_move_not_offered_change_nothing():
    board = QuizBoard(Quiz(seed=1))
    click(board, 0, "+", 1), click(board, 0, "+", 1)
    message = {"move": "undo", "version": board.scene()["version"]}
    board.receive(message), board.receive(message)
    assert len(tiles(send(board, "next"))) == 3


def test_the_clock_starts_with_the_player_and_ends_the_puzzle(monkeypatch):
    now = [0]
    monkeypatch.setattr("cardtable._play.game24.monotonic", lambda: now[0])
    board = QuizBoard(Quiz(2, seconds=10, seed=1))
    assert board.scene()["moves"] == ["start"] and "puzzle" not in board.scene()
    now[0] = 100
    send(board, "start")
    now[0] = 104
    assert send(board, "clock")["puzzle"]["clock"] == {"left": 6, "limit": 10}
    # The kernel was busy, and the player had clicked a second after the last scene.
    now[0] = 200
    board.receive({"move": "hint", "version": 2, "pondered": 1})
    assert board.scene()["puzzle"]["clock"] == {"left": 5, "limit": 10}
    board.receive({"move": "hint", "version": 2, "pondered": 3})
    assert board.scene()["puzzle"]["clock"] == {"left": 5, "limit": 10}
    now[0] = 206
    late = send(board, "clock")
    assert (late["puzzle"]["outcome"], late["said"][0], "timed" in late) == ("late", "Time is up.", False)


@pytest.mark.parametrize("betting", ["standard", "teen_patti", "brag"])
def test_the_same_moves_make_the_same_evening_in_either_language(betting):
    boards, rng, made = [], random.Random(1), set()
    for lang in "en", "zh":
        with speaking(lang):
            boards.append(EveningBoard(Evening(chips=10**6, betting=betting, seed=1)))
    moves = boards[0].scene()["moves"]
    for _ in range(600):
        move = rng.choice([each for each in moves if each not in ("leave", "odds", "fold")])
        made.add(move)
        english, chinese = (send(board, move) for board in boards)
        moves = english["moves"]
        assert moves == chinese["moves"]
        chips = [[seat["chips"] for seat in scene["table"]["seats"]] for scene in (english, chinese)]
        assert chips[0] == chips[1]
    assert any(move.startswith("compare") for move in made)


def test_no_scene_holds_a_solution_or_a_later_puzzle_before_its_time():
    quiz = Quiz(30, seed=1)
    board, shapes = QuizBoard(quiz), set()
    for puzzle in quiz.puzzles:
        scene = board.scene()
        assert [int(value) for _, value, _ in tiles(scene)] == list(puzzle.cards)
        # All but the cards and the counters is the same for every puzzle, solvable or not.
        del scene["puzzle"]["tiles"], scene["version"], scene["serial"], scene["title"]
        shapes.add(json.dumps(scene))
        assert re.search("One solution|has no solution", send(board, "skip")["said"][0])
        send(board, "next")
    [shape] = shapes
    assert not re.search(r"\d[-+*/×÷]\d", shape) and {bool(each.solution) for each in quiz.puzzles} == {
        True,
        False,
    }


def test_playing_again_takes_the_next_seed_and_keeps_the_language():
    with speaking("zh"):
        board = QuizBoard(Quiz(seed=1))
    send(board, "finish")
    again = send(board, "again")
    assert tiles(again) == tiles(QuizBoard(Quiz(seed=2)).scene()) and again["title"] == "第 1/10 题"


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "betting", ["standard", "teen_patti", "brag", Betting(max_rounds=2, bonus={"pair": 1})]
)
def test_every_action_is_offered_and_no_scene_holds_a_hidden_card(betting, lang):
    chance, made = random.Random(1), set()
    with speaking(lang):
        board = EveningBoard(Evening(4, 300, None, betting, 1))
    scene = board.scene()
    for _ in range(2500):
        moves = [
            move
            for move in scene["moves"]
            if move not in ("leave", "odds", "fold", "skip", "call to the end")
        ]
        moves = [move for move in moves if move not in ("log", "totals", "help")]
        moves = [move for move in moves if not move.startswith("raise")] or moves
        move = chance.choice(scene["moves"] if chance.random() < 0.03 or not moves else moves)
        made.add(move.split()[0])
        scene, view = send(board, move), board._evening.view()
        text = json.dumps(scene, ensure_ascii=False)
        known = {str(card) for hand in (view.hand, *view.shown.values()) for card in hand or ()}
        assert {*re.findall(r"[♠♥♣♦](?:10|\w)", text)} <= known and "seed" not in text
        if "table" not in scene:
            continue
        table = scene["table"]
        clickable = {each["move"] for each in scene["buttons"] + table["seats"][1:]}
        if "timed" not in scene:
            by_seat = {seat["name"]: seat["move"] for seat in table["seats"]}
            needed = {by_seat.get(action.against, str(action)) for action in view.actions}
            assert len(needed) == len(view.actions) and needed <= clickable & {*scene["moves"]}
            assert bool(table["compare"]) == any(action.kind == "compare" for action in view.actions)
        if view.turn is not None and "You" not in view.seen and "你" not in view.seen:
            assert not any(table["seats"][0]["cards"])
        assert (view.turn is None) == ("pot" not in table["middle"]) and table["middle"]["lines"]
        assert lang == "en" or not re.search(
            "[a-z]{2}", " ".join([table["prompt"], *table["panel"]["lines"]])
        )
    assert {"look", "call", "raise", "next", "again", "totals", "odds", "go"} <= made
    assert "compare" in made
    assert betting != "teen_patti" or made & {"accept", "refuse"}


def test_a_bots_move_comes_one_at_a_time_and_calling_to_the_end_asks_nothing():
    board = EveningBoard(Evening(seed=1))
    scene = send(board, "call to the end")
    while "timed" in scene:
        logged = len(scene["table"]["panel"]["lines"])
        scene = send(board, scene["timed"]["move"])
        assert scene["table"]["panel"]["lines"][logged:] == scene["said"] != []
    assert "next" in scene["moves"]


@pytest.mark.parametrize(
    ("hands", "moves", "options", "expected"),
    [
        (["As Ks 9s", "2c 2d 5h"], ["fold"], {}, ["Everyone else has folded or is out."]),
        (["As Ks 9s", "2c 2d 5h"], ["call", "call", "compare"], {}, ["Flush beats pair."]),
        (["As Ks 9s", "2c 2d 5h"], ["call", "call", "compare"], {"rules": "muflis"}, ["Pair beats flush."]),
        (
            ["As Ad 9s", "2c 2d 5h"],
            ["call", "call", "compare"],
            {},
            ["Both hands are of one kind (pair), so the cards decide."],
        ),
        (
            ["As Ad 9s", "Ac Ah 9h"],
            ["call", "call", "compare"],
            {},
            ["The hands are equal, so the player who asked loses."],
        ),
        (
            ["2s 3h 5d", "As Ah Ad", "Ks Kh 4d"],
            ["call"] * 3,
            {"betting": Betting(max_rounds=1), "rules": zhajinhua.Rules(special_235="trips")},
            [
                "The last round is over, so all hands are shown.",
                "A 2-3-5 knocks out trips.",
                "Pair beats high card.",
            ],
        ),
        (
            ["As Ad 9s", "2c 3d 7h", "Ac Ah 9h"],
            ["call"] * 5 + ["compare 0"],
            {"betting": Betting(max_rounds=2)},
            ["The last round is over, so all hands are shown.", "Pair beats high card."],
        ),
        (
            ["As Ad 9s", "Ac Ah 9h"],
            ["call", "call"],
            {"betting": Betting(max_rounds=1)},
            [
                "The last round is over, so all hands are shown.",
                "The best hands are equal, and share the pot.",
            ],
        ),
    ],
)
def test_the_reason_for_a_hands_end(hands, moves, options, expected):
    table = Table(len(hands), hands=hands, **options)
    for move in moves:
        table.play(move)
    assert reasons(table.view(0)) == expected


def test_the_widget_sends_the_scene_and_nothing_else_of_the_game():
    from cardtable._play.board.widget import BoardWidget

    widget = BoardWidget(EveningBoard(Evening(seed=1)))
    assert [key for key in widget.get_state() if not key.startswith("_")] == [
        "layout",
        "scene",
        "tabbable",
        "tooltip",
    ]
    widget._handle_custom_msg({"move": "look", "version": 0}, [])
    hand = zhajinhua.Deck(seed=1).deal(1)[0]
    assert {*widget.scene["table"]["seats"][0]["cards"]} == {*map(str, hand)}
    assert not re.search(r"^import |https?:", widget._esm + widget._css, re.MULTILINE)
