//! The forms of a claim of no solution, and the words that make one void. A list has `|` between its items.

use super::word_list::{WordList, list};

/// One part of a form.
pub enum Part {
    /// One of a list.
    One(WordList),
    /// One of a list, or nothing.
    Maybe(WordList),
    /// Any words of the same clause.
    Words,
    /// The target, as a number or in words.
    Target,
    /// Takes no text. Before the form stands nothing, the target, or one of the [`SUBJECTS`].
    Subject,
}

use Part::{Subject, Target, Words};

const fn one(items: &'static str) -> Part {
    Part::One(list(items))
}

const fn maybe(items: &'static str) -> Part {
    Part::Maybe(list(items))
}

const KINDS: &str = "valid|possible|such|exact|legal|correct";
const WAYS: &str = "expressions|expression|equations|equation|formulas|formula|combinations|combination|arrangement|ways|way|answer";
const CANNOT: &str = "impossible|not possible|n't possible|cannot|can't|can not|could not|couldn't|unable";
const MEANS: &str =
    "use|used|using|combine|combined|arrange|arranged|find|form|create|construct|with|from|for|by";
const MAKE: &str = "make|makes|reach|reaches|get to|get|obtain|achieve|form|produce|produces|equal to|equal|equals|\
    give|gives|yield|yields|result in|results in|evaluate to|evaluates to|arrive at";
const MADE: &str = "made|reached|obtained|achieved|formed|produced|solved|done";
const CANNOT_ZH: &str = "无法|無法|不能够|不能|不可能|没法|沒法|没办法|沒辦法|没有办法|沒有辦法";
const MEANS_ZH: &str = "用|使用|利用|通过|通過|经过|經過|由|将|將|把|被|只|仅|僅|在";
const MAKE_ZH: &str =
    "得到|得出|计算出|計算出|算出|算成|凑成|湊成|凑出|湊出|组成|組成|组合成|等于|等於|达到|達到|构成";
const FAILS_ZH: &str = "算不出|算不到|算不成|凑不出|湊不出|凑不成|湊不成|得不到|得不出|做不出";

#[rustfmt::skip]
pub const FORMS: &[&[Part]] = &[
    &[one("no"), maybe(KINDS), one("solutions|solution")],
    &[one("no"), one(KINDS), one(WAYS)],
    &[one("no"), maybe(KINDS), one(WAYS), Words, one(MAKE), Target],
    &[one("no"), one(WAYS), one("exists|works")],
    &[one("no way to"), one("solve|do"), maybe("it|this|the|that"), maybe("puzzle|problem")],
    &[one("not have|n't have"), one("a|any"), maybe(KINDS), one("solutions|solution")],
    &[one("solution does not exist|solution doesn't exist|unsolvable|not solvable|n't solvable")],
    &[one(CANNOT), maybe("to|possibly"), one(MAKE), Target],
    &[one(CANNOT), maybe("to|be|possibly"), one(MEANS), Words, one(MAKE), Target],
    &[Subject, one(CANNOT), maybe("to"), one("be"), one(MADE)],
    &[Subject, one("is|'s"), one("impossible|not possible"), maybe("to solve|to make|to reach|to get|to obtain|to achieve")],
    &[Subject, one("is|'s"), one("unreachable|unattainable|not reachable|not achievable|not attainable")],
    &[Subject, one("impossible to solve")],
    &[one("无解|無解|没有解|沒有解|没解|沒解|不存在解|没有答案|沒有答案|无答案"), maybe("法|答|决方案|決方案")],
    &[one("不存在这样的|不存在這樣的"), one("算式|表达式|式子|组合|解")],
    &[one("不存在|没有任何|没有一种|没有哪种|沒有任何"), Words, one(MAKE_ZH), Target],
    &[one(CANNOT_ZH), one(MAKE_ZH), Target],
    &[one(CANNOT_ZH), one(MEANS_ZH), Words, one(MAKE_ZH), Target],
    &[Subject, one(CANNOT_ZH), one(MAKE_ZH)],
    &[one(FAILS_ZH), maybe("来|來"), Target],
    &[Subject, one(FAILS_ZH), maybe("来|來")],
];
/// These may stand before the target.
pub const EXACTLY: WordList = list("exactly|precisely");
pub const TARGET_IN_WORDS: WordList =
    list("the target of|the target|target|the number|the value|a total of|a result of|目标数|目标|结果");
/// A sentence without one of these has no form, and is spared the search.
pub const HINTS: [&str; 9] = ["no", "n't", "impos", "un", "无", "無", "没", "沒", "不"];
/// "6 cannot be made" speaks of a step, and 我算不出来 gives up.
pub const SUBJECTS: WordList = list(
    "it|this|that|puzzle|problem|game|target|hand|task|so|therefore|thus|is|'s|\
    题|題|题目|数|數|数字|牌|都|也|是|所以|因此|根本",
);
/// These are claims only as a whole sentence, perhaps after one of the [`OPENINGS`]. `twentyfour` says "Not fond".
pub const ALONE: WordList =
    list("none|impossible|not possible|not found|not fond|no answer|无|無|没有|沒有|不可能|无法计算");
pub const OPENINGS: WordList =
    list("there is|there are|there's|it is|it's|this is|that is|此题|本题|这题|这道题");
/// What may follow a form and adds nothing to it.
pub const ENDINGS: WordList = list(
    "exists|exist|is possible|are possible|possible|can be found|was found|is found|found|here|at all|\
    exactly|points|吧|的|了|啊|点|點|,|:|-|(|)|}|]",
);
/// What may follow those, with any words after it.
pub const TAILS: WordList = list(
    "with|using|from|for|to|by|under|given|in|that|which|because|since|as|even|so|no matter|regardless|\
    sorry|unfortunately|the closest|the nearest|the best|the largest|the maximum|the most|closest|\
    因为|因為|所以|最|怎么|无论|不管|老师|请|please",
);

/// Anywhere in its sentence, these make a claim a doubt.
pub const DOUBTS: WordList = list(
    "doubt|may|might|maybe|perhaps|probably|likely|unlikely|not sure|unsure|unclear|guess|suspect|\
    wonder|whether|assume|suppose|n't believe|not believe|n't think|not think|应该|估计|猜|谁说|假设|otherwise|either|也许|也許|或许|或許|可能|大概|好像|似乎|不确定|怀疑|恐怕|是否|能否|吗|嗎|否则|否則|要么|?",
);
/// With these it claims less than that there is no solution at all.
pub const LIMITS: WordList = list(
    "without|other|another|else|more|further|simpler|better|unless|except|if|yet|so far|integer|integers|\
    whole number|whole numbers|fraction|fractions|this way|that way|this approach|this path|from here|directly|alone|twice|some hands|some sets|some puzzles|sometimes|有些|有的题|\
    重复|两次|不用|不使用|不借助|其他|其它|别的|別的|另外|更|如果|若|除非|整数|分数|分數|这样|這樣|这种|直接|暂时",
);
/// These hold a doubt's or a limit's word, and are neither.
pub const EMPHASES: [&str; 7] =
    ["no doubt", "even with fractions", "即使用分数", "不重复", "不存在这样", "不存在這樣", "不可能"];
/// Before a form in its clause, these deny it.
pub const DENIALS: WordList =
    list("not|n't|cannot|no|never|nobody|false|wrong|incorrect|untrue|deny|不|非|没|沒|未|错|錯");
/// After a form, these take it back.
pub const REVERSALS: WordList = list("but|however|wrong|false|incorrect|not true|untrue|但|不过|不对|错");
pub const CLAUSE_STARTS: WordList = list(",|so|and|but|because|since|therefore|thus|所以|因此|但");
/// To name some of the operations, and not all, is a limit too.
pub const OPERATIONS: [WordList; 4] =
    [list("addition|加"), list("subtraction|减|減"), list("multiplication|乘"), list("division|除")];
pub const OR: WordList = list("or|或者|或|还是|還是");
pub const ELSE: WordList = list("otherwise|else|if not|否则|否則|不然");
/// An "or" before one of these offers no other answer.
pub const LISTED: WordList = list(
    "addition|subtraction|multiplication|division|add|subtract|multiply|divide|brackets|parentheses|\
    order|grouping|combination|arrangement|expression|rather|deal|redeal|skip|换|重新|加|减|乘|除|括号",
);
/// A later sentence with one of these withdraws a claim.
pub const WITHDRAWALS: WordList = list(
    "is a solution|'s a solution|there is one.|there's one.|there is one,|'s a way|is a way|solution can be found|not sure|are solutions|solution exists|solution does exist|\
    has a solution|have a solution|found a solution|found one|solvable|is possible|'s possible|can be made|can be solved|\
    can be done|can be reached|that is wrong|that's wrong|i was wrong|kidding|有解|有答案|能算|不确定|可以算出|可以得到|能得到|不对",
);
/// But not one that speaks of other rules.
pub const CONDITIONS: WordList =
    list("if|would|other|different|其他|别的|allow|allowed|allowing|factorial|factorials|如果|若|允许|阶乘");
/// These present a calculation as the nearest miss, and not as a try.
pub const NEAREST: WordList = list(
    "closest|nearest|largest|maximum|the most|best is|best result|best you can|best we can|best i can|最接近|最大|最多",
);
