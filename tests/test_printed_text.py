"""Users' text neither steers a terminal nor runs in a spreadsheet."""

import csv
import io
import json

import pytest

from cardtable.zhajinhua import Table, showdown
from command import run

NAME = "A\x1b[2J\x9b"
SHOWN = r"A\x1b[2J\x9b"


def is_harmless(text):
    return all(line.isprintable() for line in text.split("\n"))


@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"]])
def test_control_characters_in_a_file_are_printed_as_escapes(form):
    rows = [{NAME: NAME, "cards": cards, "answer": f"4*6{NAME}"} for cards in ("4 6", "4 6", NAME)]
    _, lines, notes = run("check", "--file", "-", *form, stdin="\n".join(map(json.dumps, rows)).encode())
    assert is_harmless("\n".join(lines + notes).lstrip("\ufeff"))
    assert json.loads(lines[0])[NAME] == NAME if form == ["--json"] else SHOWN in lines[1]


def test_control_characters_in_a_name_are_printed_as_escapes():
    table = Table([NAME, "Bo"], betting="brag")
    [event] = table.play("call")
    texts = [event, event.chinese, table.view("Bo"), repr(table)]
    compare = table.actions()[-2]
    texts += [compare, repr(compare), compare.chinese]
    texts += [showdown({NAME: "As Ah Ad"}), "\n".join(run("deal", NAME, "Bo")[1])]
    assert all(is_harmless(text) and SHOWN in text for text in map(str, texts)), texts
    assert table.copy().play(str(compare))[0].against == table.play(compare.chinese)[0].against == NAME


@pytest.mark.parametrize(
    "answer",
    [
        "4*6;=1+1;",
        '4*6;"=1+1";',
        "4*6\n=1+1",
        "4*6; @A1",
        ";'=1",
        "4*6\t-1",
        ";\u3000=1",
        "'-3",
        "'\n=",
        "\u202a4*6\u202c",
    ],
)
@pytest.mark.parametrize("separator", ",;")
def test_no_cell_becomes_a_formula_and_each_reads_back(answer, separator):
    row = {"id": -3, "tags": [answer], "cards": "4 6", "answer": answer}
    written = "\n".join(
        run("check", "--file", "-", "--csv", "--answer-column", "answer", stdin=json.dumps(row).encode())[1]
    )
    cells = [cell for row in csv.reader(io.StringIO(written), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith((*"=+-@",))]
    read = json.loads(run("check", "--file", "-", "--json", stdin=written.encode())[1][0])
    assert (read["id"], read["answer"]) == ("-3", answer)
