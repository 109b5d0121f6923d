from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

from cardtable.zhajinhua import Card, Hand, Rules, equity, frequencies, plot_equity, showdown, simulate
from support import run_python


def texts(markup):
    return list(ElementTree.fromstring(markup).itertext())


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
    assert [[text for text in row.itertext() if len(text) > 1] for row in rows] == [
        [name, "♣2 ♦3 ♥7", "单张 high card"],
        ["♠A ♠K ♠Q", "顺金 straight flush", "★ wins"],
    ]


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
from cardtable.zhajinhua import plot_equity, simulate
for plot in plot_equity, simulate(1).plot:
    try:
        plot()
    except ImportError as error:
        print(error)
"""
    assert run_python(code).count("cardtable[plot]") == 2
