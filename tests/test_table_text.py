import pytest

from cardtable.zhajinhua import Betting, IllegalAction, Table


def table(names=("张三", "李四", "Bo Li")):
    return Table(names, betting=Betting(compare_from=1), seed=1)


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        (
            ("look", None, None),
            ["look", "See", "看牌", " 看牌！", "/look", "我要看牌", "看牌吧", "看看", "看一下", "看一看"],
        ),
        (
            ("call", None, None),
            ["call", "CHAAL", "跟", "跟注", "跟注 1", "ｃａｌｌ", "我跟", "跟了", "闷", "闷跟1"],
        ),
        (
            ("call", None, None),
            ["闷一手", "跟上", "我也跟", "继续跟", "跟啊", "跟註", "bet", "blind", "c", "下注1", "悶一"],
        ),
        (("call", None, None), ["再跟", "再闷一手", "我还跟", "我也要跟", "我 跟", "跟嘛", "跟囉", "跟…"]),
        (("fold", None, None), ["不要啦", "扔掉", "丢了", "不跟注"]),
        (("compare", None, "李四"), ["和李四比下", "和李四比比", "找李四比牌"]),
        (("raise", 2, None), ["闷2个", "闷两个"]),
        (("raise", 2, None), ["raise", "加注", "raise 2", "闷加", "加倍", "r"]),
        (
            ("raise", 5, None),
            [
                "raise 5",
                "raise to 5",
                "加注5",
                "加注　５",
                "加到5。",
                "加注五",
                "下注5",
                "闷5",
                "bet 5",
                "r 5",
            ],
        ),
        (
            ("compare", None, "李四"),
            ["比牌 @李四", "比牌李四", "跟李四比牌", "比牌 @李四\u2005", "show 李四", "@李四 比牌", "开李四"],
        ),
        (("raise", 10, None), ["加注十", "加到10吧"]),
        (("compare", None, "李四"), ["和李四比一下", "开牌 2", "比牌 二号", "我跟李四比吧", "開李四"]),
        (("compare", None, "Bo Li"), ["compare Bo Li", "compare with bo li", "比 ＠Bo Li"]),
        (
            ("fold", None, None),
            ["fold", "pack", "弃牌", "棄牌", "不跟", "我不跟了", "弃了。", "不要了", "放弃", "扔了", "f"],
        ),
    ],
)
def test_actions_as_players_type_them(meant, typed):
    for text in typed:
        event = table().play(text)[0]
        assert (event.kind, event.stake, event.against) == meant, text


@pytest.mark.parametrize(
    "text",
    [
        *["", "hello", "calling", "call 7", "raise 3", "raise 5.5", "raise -5", "raise 5 10", "看看再说"],
        *[
            "compare",
            "compare 王五",
            "compare 张三",
            "不弃牌",
            "跟不跟",
            "跟吗",
            "开始",
            "看了再说",
            "accept",
            "all in",
            "x" * 10**5,
            None,
            3,
        ],
    ],
    ids=lambda text: str(text)[:12],
)
def test_anything_else_says_what_may_be_done(text):
    with pytest.raises(IllegalAction) as refusal:
        table().play(text)
    assert "raise 5" in str(refusal.value) and "加注" in refusal.value.chinese
    assert isinstance(refusal.value, ValueError) and len(str(refusal.value)) < 400


CHAT = """我跟你说 跟你说个事 开始吧 比如说 比我大 加油 加一下 加个好友 看电视 跟不跟 要不要
不要 继续 好 不 闷死了 放弃治疗 跟你比 下注了吗 开玩笑 cool fine calling no yes 5 加倍努力
我就看看 那就开吧 翻倍了 同意 开个玩笑"""
CHAT_WITH_SPACES = (
    "show me the money,i bet you,I bet,I see,call me,c u,compare the two,开 玩笑的,@李四 开啊,@李四 你真牛比"
)


@pytest.mark.parametrize("text", [*CHAT.split(), *CHAT_WITH_SPACES.split(",")])
def test_chat_is_unreadable(text):
    with pytest.raises(IllegalAction) as refusal:
        table().play(text)
    assert refusal.value.reason == "unreadable"


@pytest.mark.parametrize(
    ("text", "player", "reason"),
    [
        ("放弃吧", "李四", "unreadable"),
        ("我看看", "李四", "unreadable"),
        ("比牌王五", None, "no_opponent"),
        ("和王五比牌", None, "no_opponent"),
        ("比牌 0", None, "no_opponent"),
        ("raise 0", None, "no_such_stake"),
    ],
)
def test_near_misses_move_nothing(text, player, reason):
    with pytest.raises(IllegalAction) as refusal:
        table().play(text, player)
    assert refusal.value.reason == reason


def test_seats_keep_their_numbers_for_the_hand():
    playing = table(["Ann", "Bo", "Cy", "Di"])
    playing.leave("Bo")
    assert playing.play("开牌 3")[0].against == "Cy"


@pytest.mark.parametrize(
    ("typed", "kind"), [("yes", "accept"), ("好的", "accept"), ("No.", "refuse"), ("不比了", "refuse")]
)
def test_yes_and_no_answer_a_sideshow(typed, kind):
    playing = Table(3, rules="teen_patti", betting="teen_patti")
    for text in "look", "call", "look", "sideshow":
        playing.play(text)
    assert playing.play(typed)[0].kind == kind


def test_stakes_in_chinese_numerals():
    for typed, stake in (
        ("二十", 20),
        ("一百", 100),
        ("一百五", 150),
        ("一百零五", 105),
        ("两千三百一十", 2310),
        ("一万", 10_000),
    ):
        assert Table(2, 99_999, betting=Betting(stakes=[1, stake])).play(f"加到{typed}")[0].stake == stake


def test_every_action_reads_back_in_both_languages():
    names = ["Ann", "bo", "Bo", "@Bo", "call", "5", " x.", "跟", "哦"]
    for action in table(names).actions():
        assert (
            table(names).play(str(action)) == table(names).play(action.chinese) == table(names).play(action)
        )
    with pytest.raises(IllegalAction):
        table(names).play("compare BO")


def test_a_numbered_player_may_be_called_as_the_table_calls_them():
    for text in "比牌 玩家22", "compare Player 22", "compare 22":
        assert table([1, 22, 333]).play(text)[0].against == 22


def test_events_are_sentences():
    playing = table()
    playing.play("look")
    (event,) = playing.play("call")
    assert (event.chinese, str(event)) == ("张三 跟注 2", "张三 calls 2")
    with pytest.raises(IllegalAction, match="李四"):
        playing.play("call", player="Bo Li")


def test_names_stay_text_in_a_drawing():
    drawing = table(["<script>", "a&b"]).view("a&b")._repr_html_()
    assert "<script>" not in drawing and "&lt;script&gt;" in drawing and "a&amp;b" in drawing


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Table(1), "two|2"),
        (lambda: Table(18), "18"),
        (lambda: Table(["Ann", "Ann"]), "twice"),
        (lambda: Table(["1", 1]), "twice"),
        (lambda: Table(["Ann", "Bo"], {"Ann": 5}), "Bo"),
        (lambda: Table(["Ann", "Bo"], {"Ann": 5, "Bo": 5, "Cy": 5}), "Cy"),
        (lambda: Table(2, 0), "ante"),
        (lambda: Table(2, 1.5), "chips"),
        (lambda: Table(2, hands=["As Ks Qs", "As 2d 3d"]), "♠A"),
        (lambda: Table(3, hands=["As Ks Qs", "Ad 2d 3d"]), "3"),
        (lambda: Table(2, betting="poker"), "teen_patti"),
        (lambda: Table(2).view(2), "2"),
        (lambda: Betting(stakes=(2, 1)), "stakes"),
        (lambda: Betting(ante=0), "ante"),
    ],
)
def test_a_bad_table_names_the_cause(make, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        make()
