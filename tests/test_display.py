import pickle
from xml.etree import ElementTree

import pytest
from IPython.lib.pretty import pretty
from matplotlib.figure import Figure

from cardtable import game24
from cardtable.zhajinhua import (
    Card,
    Deck,
    Hand,
    Rules,
    Table,
    equity,
    frequencies,
    plot_equity,
    showdown,
    simulate,
)
from support import run_python


def texts(markup):
    return list(ElementTree.fromstring(markup).itertext())


def cells(row):
    return ["".join(cell.itertext()).replace("\ufe0e", "") for cell in row]


def test_each_card_has_its_own_picture_and_needs_no_font_for_its_suit():
    faces = [Card(card)._repr_svg_().split("</title>")[1] for card in range(54)]
    assert len(set(faces)) == 54 and all(face.isascii() and "<path" in face for face in faces)
    assert texts(Hand("Th Jd joker", rules=Rules(jokers=1))._repr_svg_()) == [
        "♥10 ♦J 小王",
        "10",
        "J",
        "JOKER",
    ]


def test_a_showdown_names_the_winner_and_keeps_names_as_text():
    name = '<script>alert("&")</script>'
    rows = ElementTree.fromstring(showdown({name: "2c 3d 7h", 7: "As Ks Qs"})._repr_html_()).findall(
        ".//tbody/tr"
    )
    assert [cells(row) for row in rows] == [
        [name, "2♣ 3♦ 7♥", "单张 high card", ""],
        ["7", "A♠ K♠ Q♠", "顺金 straight flush", "★ wins"],
    ]


def test_a_showdown_says_why_a_house_rule_won():
    def verdicts(hands, **options):
        drawing = ElementTree.fromstring(showdown(hands, rules=Rules(**options))._repr_html_())
        return [cells(row)[2:] for row in drawing.findall(".//tbody/tr")]

    assert verdicts(["As Ah Ad", "2c 3d 5h", "9c 7d 4h"], special_235="trips") == [
        ["豹子 trips", "knocked out by the 2-3-5"],
        ["单张 high carda 2-3-5 that beats trips", ""],
        ["单张 high card", "★ wins"],
    ]
    assert verdicts(["Qs joker Ks", "7c 7d 7h", "7s 2c 9d"], jokers=1, wild_ranks=[7]) == [
        ["顺金 straight flushas ♠Q ♠A ♠K", ""],
        ["豹子 tripsas ♠A ♥A ♦A", "★ wins"],
        ["对子 pairas ♠9 ♣2 ♦9", ""],
    ]


def test_a_table_says_what_wild_cards_stand_for():
    table = Table(2, rules="ak47", betting="brag", hands=["Ks 9h 9d", "2c 3d 8h"])
    shown = [event for event in table.play("show") if event.kind == "show"]
    assert [str(event) for event in shown] == [
        "Player 0 shows ♠K ♥9 ♦9 (trips, as ♠9 ♥9 ♦9)",
        "Player 1 shows ♣2 ♦3 ♥8 (high card)",
    ]
    assert "（豹子，当作 ♠9 ♥9 ♦9）" in shown[0].chinese


def test_drawings_hold_only_what_an_untrusted_notebook_keeps():
    hands = Deck(seed=1).deal(3)
    things = [hands[0].cards[0], hands[0], hands, showdown(hands), Table(3), game24.solutions("1234")]
    tags = {part.tag for thing in things for part in ElementTree.fromstring(thing._repr_html_()).iter()}
    assert tags == {"div", "span", "b", "small", "table", "thead", "tbody", "tr", "th", "td"}
    assert len({Card(card)._repr_html_() for card in range(54)}) == 54


def test_solutions_and_dealt_hands_are_lists_that_draw_themselves():
    ways, hands = game24.solutions("3388"), Deck(seed=1).deal(2)
    [row] = ElementTree.fromstring(ways._repr_html_()).findall(".//tbody/tr")
    assert cells(row)[1] == "8÷(3−8÷3) = 24" and cells(row)[2].endswith("8 ÷ (1/3) = 24")
    assert "金花 flush" in hands._repr_html_()
    assert "The first 30 of" in game24.solutions("1 2 3 4 5 6")._repr_html_()
    for drawn in ways, hands:
        stored = pickle.loads(pickle.dumps(drawn))
        assert isinstance(drawn, list) and type(stored) is list
        assert (drawn, repr(drawn), pretty(drawn)) == (stored, repr(stored), pretty(stored))
        drawn.append("anything")
        assert drawn._repr_html_() is None
    assert game24.solutions("1111")._repr_html_() is None


def test_the_tables_of_odds():
    assert texts(equity("As Kh Jd")._repr_html_())[4:] == ["74.21%", "0.14%", "25.65%", "74.28%", "exact"]
    assert "standard error" in equity("As", samples=100)._repr_html_()
    played = simulate(10_000, seed=1)
    assert {f"{count:,}" for count in played.dealt.values()} <= set(texts(played._repr_html_()))
    assert "0 rounds" in simulate(0)._repr_html_()


@pytest.mark.parametrize("rules", ["standard", "muflis", "script", Rules(lowest_rank=10, jokers=2)])
def test_the_plots_show_the_figures(rules):
    left, right = Figure().subplots(1, 2)
    played, exact = simulate(5000, rules=rules, seed=1), frequencies(rules=rules)
    assert played.plot(left) is left and plot_equity(1, rules=rules, ax=right) is right
    assert [bar.get_height() for bar in left.containers[0]] == [
        count / 20_000 for count in played.dealt.values()
    ]
    assert left.lines[0].get_ydata().tolist() == [count / sum(exact.values()) for count in exact.values()]
    shares = [share for line in right.lines[-2::-1] for share in line.get_ydata()]
    assert len(shares) == sum(exact.values()) and shares[0] < 0.1 < 0.9 < shares[-1]


def test_without_matplotlib_the_plots_say_what_to_install():
    code = """
import sys
sys.modules["matplotlib"] = None
from cardtable.bots import equilibrium
from cardtable.zhajinhua import Betting, plot_equity, simulate
for plot in plot_equity, simulate(1).plot, equilibrium(betting=Betting(stakes=[1], max_rounds=1)).plot:
    try:
        plot()
    except ImportError as error:
        print(error)
"""
    assert run_python(code).count("cardtable[plot]") == 3
