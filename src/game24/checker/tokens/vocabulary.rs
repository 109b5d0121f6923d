//! The words that the reader knows, in English and in Chinese. `claims` has the phrases of claims.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::common::operator::Op;
use crate::common::text::strip_prefix_any_case;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Op(Op),
    /// 除 without 以. In a textbook `2除8` is 8÷2, and in speech often 2÷8.
    BareDivide,
    Equals,
    /// A word such as "is" or 得, which is an equals sign only between a formula and a number.
    Gives,
    /// Changes the formula that it touches: "squared", "half".
    Modifier,
    /// Takes back the formula in its clause: "not", "wrong".
    Denial,
    /// Changes the formula before it, if a number follows: "add 1".
    Verb,
    /// A number or a part in words: "two", "third".
    Number,
    /// "of" and 的, which tie a formula to the word beyond them.
    Of,
    /// May stand between a formula and what changes it: "then", "the".
    Filler,
    /// May touch a formula, and leaves it as it is: "namely", "works".
    Harmless,
    /// Introduces a calculation that only explains or verifies an answer: "since", "check".
    Reason,
    /// Starts a note of the numbers that are left.
    Left,
    /// A number after it counts steps or methods, and is no card.
    Step,
}

/// English words are separated by spaces, and a `_` stands for the space inside a phrase.
const WORDS: &[(Word, &str)] = &[
    (Word::Op(Op::Add), "plus 加上 加"),
    (Word::Op(Op::Sub), "minus 减去 減去 减掉 減掉 减 減"),
    (Word::Op(Op::Mul), "times multiplied_by 乘以 乘上 乘于 乘於 乘"),
    (Word::Op(Op::Div), "divided_by 除以 除于 除於"),
    (Word::BareDivide, "除"),
    (Word::Equals, "equals is_equal_to 等于 等於 约等于 約等於"),
    (Word::Gives, "is makes gives 得到 得出 得 就是 还是 還是 是"),
    (
        Word::Modifier,
        "squared cubed square cube root power powered raised exponent factorial mod modulo modulus remainder \
         percent half halved halve twice thrice double doubled triple tripled quadruple quadrupled \
         reversed split negative negated negate negation opposite inverse inverted reciprocal log ln \
         logarithm sin cos tan sine cosine tangent pi xor choose dozen hundred thousand million \
         平方 立方 次方 次幂 开方 開方 开根 根号 根號 方根 阶乘 階乘 倒数 倒數 相反数 相反數 取反 负 負 一半 减半 倍 加倍 翻倍 \
         分之 取余 取餘 取模 余数 餘數 对数 對數 翻 千 万 萬 亿",
    ),
    (
        Word::Denial,
        "not isn doesn wrong incorrect fails except anything 不是 不等于 不等於 不对 不對 不行 错 錯",
    ),
    (
        Word::Verb,
        "add added subtract subtracted multiply multiplied divide divided over less more than away increase increased \
         decrease decreased reduce reduced 增加 减少 減少 去掉 模 多 少",
    ),
    (
        Word::Number,
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
         seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety itself second third thirds \
         quarter quarters fourth fifth sixth seventh eighth ninth tenth \
         零 一 二 两 兩 三 四 五 六 七 八 九 十 百",
    ),
    (Word::Of, "of 的"),
    (
        Word::Filler,
        "then and but also next now finally afterwards all the this that it its which we you to by from with take \
         result value whole everything following be been 再 又 然后 然後 最后 最後 接着 接著 之后 之後 后 後 把 将 將 它 \
         这个 這個 整体 整體 结果 結果 取 求 和 与 與 并 並 还要 要",
    ),
    (
        Word::Harmless,
        "answer ans solution expression equation formula calculation output so thus therefore hence as or like namely \
         simply just exactly indeed get got gets have has are was becomes use uses used using try tried trying \
         consider found find write written compute computing calculate calculating evaluate evaluates evaluating \
         evaluated print eval return works work does will would can should equal yields results produces reaches \
         comes totals satisfies solves giving making here for in if when correct right done example \
         答案 答 解 算式 式子 表达式 式 即 为 為 用 算 计算 計算 有 通过 通過 利用 使用 或 或者 所以 因此 可以 可 能 就 正好 刚好 剛好 恰好 点 點 \
         值 如 如下 例如 写成 寫成 这样 這樣 这 這 对 對 正确 正確 满足 符合 试试 試試 先 相加 相减 相減 相乘 相除 一下 一起 一共",
    ),
    (
        Word::Reason,
        "since because where simplifies check checking verify verifying verified verification confirm proof \
         explanation steps 因为 因為 其中 也就是 验证 驗證 验算 驗算 检验 檢驗 检查 檢查",
    ),
    (Word::Left, "left remaining remain remains resulting 剩 剩下 剩余 剩餘 还剩 還剩 余下 餘下 余 餘"),
    (Word::Step, "step 第 步骤 步驟 方法 解法 方案"),
];

static BY_SPELLING: LazyLock<HashMap<&[u8], Word>> = LazyLock::new(|| {
    let each = |&(word, spellings): &(Word, &'static str)| {
        spellings.split_ascii_whitespace().map(move |spelling| (spelling.as_bytes(), word))
    };
    WORDS.iter().flat_map(each).collect()
});

/// The longest known word that `text` starts with, and its length in bytes.
pub fn word_at(text: &str) -> Option<(Word, usize)> {
    const LONGEST_CHINESE: usize = 3;
    let letters = text.bytes().take(16).take_while(u8::is_ascii_alphabetic).count();
    if letters == 0 {
        let ends = (1..=LONGEST_CHINESE).rev().map(|characters| 3 * characters);
        return ends.into_iter().find_map(|end| Some((*BY_SPELLING.get(text.as_bytes().get(..end)?)?, end)));
    }
    let mut buffer = [0; 16];
    let lower = &mut buffer[..letters];
    lower.copy_from_slice(&text.as_bytes()[..letters]);
    lower.make_ascii_lowercase();
    let phrase = match &*lower {
        b"multiplied" => "multiplied_by",
        b"divided" => "divided_by",
        b"is" => "is_equal_to",
        b"double" if text[letters..].trim_start_matches([' ', '-']).starts_with("check") => {
            return Some((Word::Reason, letters));
        }
        _ => return Some((*BY_SPELLING.get(&*lower)?, letters)),
    };
    match phrase.split('_').try_fold(text, |rest, part| after_word(rest.trim_start_matches(' '), part)) {
        Some(rest) => Some((BY_SPELLING[phrase.as_bytes()], text.len() - rest.len())),
        None => Some((BY_SPELLING[&*lower], letters)),
    }
}

/// `text` after `word`, in any letter case. An English word must end there.
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    strip_prefix_any_case(text, word)
        .filter(|rest| !word.is_ascii() || !rest.starts_with(|next: char| next.is_ascii_alphabetic()))
}

/// Labels that always introduce an answer.
pub const ANSWER_LABELS: &[&str] = &["answer", "ans", "答案", "答"];
/// Labels that may also introduce a step, a try or a remark.
#[rustfmt::skip]
pub const OTHER_LABELS: &[&str] = &[
    "solution", "result", "expression", "equation", "formula", "output",
    "24点结果", "解答", "解法", "结果", "結果", "综合算式", "算式", "原式", "列式", "表达式", "解",
];
/// What may stand before a label.
#[rustfmt::skip]
pub const LEAD_INS: &[&str] = &[
    "so", "thus", "therefore", "hence", "the", "my", "a", "one", "final", "correct", "possible",
    "所以", "因此", "我的", "最终", "最終", "最后", "正确",
];
/// What joins a label to its answer, as a colon does.
pub const LINKS: &[&str] = &["is", "是", "为", "為"];
/// Words that keep a closing sentence from merely repeating the result.
pub const CONTRADICTIONS: &[&str] = &[
    "不",
    "没",
    "沒",
    "无",
    "無",
    "大",
    "小",
    "比",
    "no",
    "cannot",
    "impossible",
    "greater",
    "above",
    "below",
];
/// Words that take an answer back.
#[rustfmt::skip]
pub const RETRACTIONS: &[&str] = &[
    "wait", "actually", "oops", "sorry", "correction", "mistake", "instead", "on second thought", "is wrong", "was wrong",
    "that's wrong", "is incorrect", "that's incorrect", "not right", "not correct", "scratch that", "should be", "i meant",
    "不对", "不對", "错了", "錯了", "等等", "更正", "应该是", "應該是",
];
/// What a pupil or a teacher writes in place of an answer.
#[rustfmt::skip]
pub const NO_ANSWER: &[&str] = &[
    "空", "空白", "跳过", "跳過", "不会", "不會", "不会做", "不會做", "不会算", "不知道", "没做", "未作答", "略",
    "没写", "沒寫", "未答", "未填", "未交", "没交", "沒交", "缺交", "缺考", "缺席", "请假", "請假", "病假", "事假",
    "skip", "skipped", "blank", "empty", "absent", "absence", "n/a",
];
