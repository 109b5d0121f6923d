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


@pytest.mark.parametrize(
    ("encoding", "name"), [("big5", "陳小明"), ("gbk", "陈小明"), ("cp1252", "José Muñoz")]
)
def test_a_class_is_read_in_its_own_encoding(encoding, name):
    header = "name,cards,answer" if encoding == "cp1252" else "姓名,題目,答案"
    answer = "(1+2+3)*4" if encoding == "cp1252" else "（1+2+3）×4"
    text = f"{header}\n{name},1 2 3 4,{answer}\n"
    assert run("check", "--file", "-", stdin=text.encode(encoding))[1] == [f"{name} | 1 2 3 4: Right."]


def test_a_file_cut_inside_a_character_loses_only_that_row():
    text = "name,cards,answer\nConceição,1 2 3 4,4×[1+2+3]\n"
    _, lines, notes = run("check", "--file", "-", stdin=text.encode() + b"Bo,4 6,4\xc3")
    assert lines == ["Conceição | 1 2 3 4: Right."] and "line 3: these bytes are not utf-8" in notes[1]


def test_an_encoding_can_be_named():
    content = "姓名,題目\n張三,4 6\n".encode("big5")
    assert records("solve", "--file", "-", "--encoding", "big5", stdin=content)[0]["姓名"] == "張三"
    code, _, [complaint] = run("solve", "--file", "-", "--encoding", "utf-8", stdin=content)
    assert code == 2 and "--encoding" in complaint
