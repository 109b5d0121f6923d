"""The encodings of files that the command reads."""

import pytest

from command import records, run


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
@pytest.mark.parametrize("answer", ["(1+2+3)×4", "（1+2+3）×4"])
@pytest.mark.parametrize("plain_rows", [0, 6000])
def test_little_chinese_however_late_is_not_garbled(encoding, answer, plain_rows):
    text = "p0,1 2 3 4,1*2*3*4\n" * plain_rows + f"p1,1 2 3 4,{answer}\n"
    code, lines, notes = run("check", "--file", "-", stdin=text.encode(encoding))
    assert (code, lines[-1]) == (0, "p1 | 1 2 3 4: Right.")
    assert any(f"read as {encoding}" in note for note in notes) == (encoding != "utf-8")


@pytest.mark.parametrize("encoding", ["big5", "shift_jis"])
def test_a_target_that_a_wrong_encoding_hides_is_not_lost_in_silence(encoding):
    _, _, notes = run("solve", "--file", "-", stdin="a,b,c,d,目標\n1,2,3,4,10\n".encode(encoding))
    assert "--encoding" in notes[0] and "not used" in notes[1]


def test_western_text_and_a_file_cut_inside_a_character_are_not_garbled():
    text = "name,cards,answer\nConceição,1 2 3 4,4×[1+2+3]\n"
    assert run("check", "--file", "-", stdin=text.encode("cp1252"))[1] == ["Conceição | 1 2 3 4: Right."]
    _, lines, notes = run("check", "--file", "-", stdin=text.encode() + b"Bo,4 6,4\xc3")
    assert lines == ["Conceição | 1 2 3 4: Right."] and "line 3: these bytes are not utf-8" in notes[1]


def test_an_encoding_can_be_named():
    content = "姓名,題目\n張三,4 6\n".encode("big5")
    assert records("solve", "--file", "-", "--encoding", "big5", stdin=content)[0]["姓名"] == "張三"
    code, _, [complaint] = run("solve", "--file", "-", "--encoding", "utf-8", stdin=content)
    assert code == 2 and "--encoding" in complaint
