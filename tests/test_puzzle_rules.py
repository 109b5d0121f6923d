import pickle

import pytest

from cardtable import game24
from cardtable.game24 import STANDARD, Puzzle, Rules, generate, worksheet
from support import DATA

ADDING = Rules(operators="+-")
PUZZLE = Puzzle((2, 3, 4), 9, None, rules=ADDING)
CALLS = {
    "solve": game24.solve,
    "solvable": game24.solvable,
    "solutions": game24.solutions,
    "closest": game24.closest,
    "difficulty": game24.difficulty,
    "check": lambda *game, **rules: game24.check("3*4-2", *game, **rules),
    "grade": lambda *game, **rules: game24.grade("Answer: 3*4-2", *game, **rules),
    "index": lambda *game, **rules: game24.solution_index("3*4-2", *game, **rules),
    "solve_many": lambda cards, *target, **rules: game24.solve_many([cards], *target, **rules),
    "solvable_many": lambda cards, *target, **rules: game24.solvable_many([cards], *target, **rules).tolist(),
    "describe_many": lambda cards, *target, **rules: game24.describe_many([cards], *target, **rules),
    "check_many": lambda cards, *target, **rules: game24.check_many(["3*4-2"], [cards], *target, **rules),
    "grade_many": lambda cards, *target, **rules: game24.grade_many(["3*4-2"], [cards], *target, **rules),
    "Attempt": lambda *game, **rules: game24.Attempt(*game, **rules).reply("3*4-2"),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_puzzle_brings_what_the_call_does_not_give(name):
    call, cards = CALLS[name], PUZZLE.cards
    assert call(PUZZLE) == call(cards, 9, rules=ADDING)
    assert call(PUZZLE, 24) == call(cards, 24, rules=ADDING)
    assert call(PUZZLE, 10, rules="standard") == call(cards, 10) != call(PUZZLE, 10)
    bare = Puzzle(cards, 10, None)
    assert call(bare, rules="standard") == call(cards, 10)
    with pytest.raises(ValueError, match="has no rules: pass rules="):
        call(bare)


def test_each_row_of_a_batch_has_its_own_puzzles_rules():
    hands = [PUZZLE, Puzzle((2, 3, 4), 9, None, rules=Rules(operators="*")), "2 3 4"]
    assert game24.solvable_many(hands).tolist() == [True, False, True]
    assert game24.targets_many(hands, 24, 24).tolist() == [[False], [True], [True]]
    assert game24.targets(PUZZLE, 5, 30) == [5, 9]
    assert [verdict.reason for verdict in game24.check_many(["2+3+4", "2*3*4"], PUZZLE)] == ["ok", "operator"]


def test_rules_are_kept_shown_and_compared():
    [made] = generate(1, rules=ADDING, seed=1)
    assert made.rules == pickle.loads(pickle.dumps(made)).rules == ADDING
    assert list(made.to_dict()) == ["cards", "target", "solution"]
    assert repr(made).endswith(", rules=Rules(operators='+-'))")
    assert made != Puzzle(made.cards, 24, made.solution)
    [usual] = generate(1, seed=1)
    bare = Puzzle(usual.cards, 24, usual.solution)
    assert (usual.rules, bare.rules, pickle.loads(pickle.dumps(bare)).rules) == (STANDARD, None, None)
    assert len({usual, bare}) == 1
    assert pickle.loads((DATA / "release_0_1.pickle").read_bytes())[4].rules is None


def test_ordered_rules_keep_the_order_and_refuse_a_puzzle_that_lost_it():
    ordered = Rules(ordered=True)
    assert str(game24.solve(Puzzle((48, 2), 24, None, rules=ordered))) == "48/2"
    with pytest.raises(ValueError, match="lost the order"):
        game24.solve(Puzzle((48, 2), 24, None), rules=ordered)


def test_a_worksheet_takes_its_puzzles_rules():
    puzzles = generate(5, rules=ADDING, seed=1)
    assert worksheet(puzzles) == worksheet(puzzles, rules=ADDING) != worksheet(puzzles, rules="standard")
    with pytest.raises(ValueError, match="different rules"):
        worksheet([Puzzle((1, 2, 3, 4), 24), *puzzles])
    with pytest.raises(ValueError, match=r"puzzles\[1\]: .*lost the order"):
        worksheet([Puzzle((4, 6), 24), Puzzle((48, 2), 24)], rules=Rules(ordered=True))
    assert worksheet([Puzzle((1, 2, 3, 4), 24, None)]).rules == STANDARD
    with pytest.raises(ValueError, match="different rules"):
        worksheet(puzzles + generate(1))
    assert worksheet(puzzles + generate(1), rules="standard").rules == STANDARD
