//! Sentences that claim that there is no solution.
//!
//! A claim has one of the [`FORMS`], from some word to the end of its sentence or to one of the [`TAILS`].
//! Every list here has `|` between its items.

use std::ops::Range;

use super::formulas::unwrap;
use super::task::Task;
use super::tokens::undecorated;
use super::tokens::vocabulary::after_word;
use crate::common::number::Number;
use crate::common::parallel::Stopped;
use crate::common::text::folded;

/// One part of a form.
enum Part {
    /// One of a list.
    One(&'static str),
    /// One of a list, or nothing.
    Maybe(&'static str),
    /// Any words of the same clause.
    Words,
    /// The target, as a number or in words.
    Target,
    /// Takes no text. Before the form stands nothing, the target, or one of the [`SUBJECTS`].
    Subject,
}

use Part::{Maybe, One, Subject, Target, Words};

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
const FORMS: &[&[Part]] = &[
    &[One("no"), Maybe(KINDS), One("solutions|solution")],
    &[One("no"), One(KINDS), One(WAYS)],
    &[One("no"), Maybe(KINDS), One(WAYS), Words, One(MAKE), Target],
    &[One("no"), One(WAYS), One("exists|works")],
    &[One("no way to"), One("solve|do"), Maybe("it|this|the|that"), Maybe("puzzle|problem")],
    &[One("not have|n't have"), One("a|any"), Maybe(KINDS), One("solutions|solution")],
    &[One("solution does not exist|solution doesn't exist|unsolvable|not solvable|n't solvable")],
    &[One(CANNOT), Maybe("to|possibly"), One(MAKE), Target],
    &[One(CANNOT), Maybe("to|be|possibly"), One(MEANS), Words, One(MAKE), Target],
    &[Subject, One(CANNOT), Maybe("to"), One("be"), One(MADE)],
    &[Subject, One("is|'s"), One("impossible|not possible"), Maybe("to solve|to make|to reach|to get|to obtain|to achieve")],
    &[Subject, One("is|'s"), One("unreachable|unattainable|not reachable|not achievable|not attainable")],
    &[Subject, One("impossible to solve")],
    &[One("无解|無解|没有解|沒有解|没解|沒解|不存在解|没有答案|沒有答案|无答案"), Maybe("法|答|决方案|決方案")],
    &[One("不存在这样的|不存在這樣的"), One("算式|表达式|式子|组合|解")],
    &[One("不存在|没有任何|没有一种|没有哪种|沒有任何"), Words, One(MAKE_ZH), Target],
    &[One(CANNOT_ZH), One(MAKE_ZH), Target],
    &[One(CANNOT_ZH), One(MEANS_ZH), Words, One(MAKE_ZH), Target],
    &[Subject, One(CANNOT_ZH), One(MAKE_ZH)],
    &[One(FAILS_ZH), Maybe("来|來"), Target],
    &[Subject, One(FAILS_ZH), Maybe("来|來")],
];
/// A sentence without one of these has no form, and is spared the search.
const HINTS: [&str; 9] = ["no", "n't", "impos", "un", "无", "無", "没", "沒", "不"];
/// "6 cannot be made" speaks of a step, and 我算不出来 gives up.
const SUBJECTS: &str = "it|this|that|puzzle|problem|game|target|hand|task|so|therefore|thus|is|'s|\
    题|題|题目|数|數|数字|牌|都|也|是|所以|因此|根本";
/// These are claims only as a whole sentence, perhaps after one of the [`OPENINGS`]. `twentyfour` says "Not fond".
const ALONE: &str =
    "none|impossible|not possible|not found|not fond|no answer|无|無|没有|沒有|不可能|无法计算";
const OPENINGS: &str = "there is|there are|there's|it is|it's|this is|that is|此题|本题|这题|这道题";
/// What may follow a form and adds nothing to it.
const ENDINGS: &str = "exists|exist|is possible|are possible|possible|can be found|was found|is found|found|here|at all|\
    exactly|points|吧|的|了|啊|点|點|,|:|-|(|)|}|]";
/// What may follow those, with any words after it.
const TAILS: &str = "with|using|from|for|to|by|under|given|in|that|which|because|since|as|even|so|no matter|regardless|\
    sorry|unfortunately|the closest|the nearest|the best|the largest|the maximum|the most|closest|\
    因为|因為|所以|最|怎么|无论|不管|老师|请|please";

/// Anywhere in its sentence, these make a claim a doubt.
const DOUBTS: &str = "doubt|may|might|maybe|perhaps|probably|likely|unlikely|not sure|unsure|unclear|guess|suspect|\
    wonder|whether|assume|suppose|n't believe|not believe|n't think|not think|应该|估计|猜|谁说|假设|otherwise|either|也许|也許|或许|或許|可能|大概|好像|似乎|不确定|怀疑|恐怕|是否|能否|吗|嗎|否则|否則|要么|?";
/// With these it claims less than that there is no solution at all.
const LIMITS: &str = "without|other|another|else|more|further|simpler|better|unless|except|if|yet|so far|integer|integers|\
    whole number|whole numbers|fraction|fractions|this way|that way|this approach|this path|from here|directly|alone|twice|some hands|some sets|some puzzles|sometimes|有些|有的题|\
    重复|两次|不用|不使用|不借助|其他|其它|别的|別的|另外|更|如果|若|除非|整数|分数|分數|这样|這樣|这种|直接|暂时";
/// These hold a doubt's or a limit's word, and are neither.
const EMPHASES: [&str; 7] =
    ["no doubt", "even with fractions", "即使用分数", "不重复", "不存在这样", "不存在這樣", "不可能"];
/// Before a form in its clause, these deny it.
const DENIALS: &str = "not|n't|cannot|no|never|nobody|false|wrong|incorrect|untrue|deny|不|非|没|沒|未|错|錯";
/// After a form, these take it back.
const REVERSALS: &str = "but|however|wrong|false|incorrect|not true|untrue|但|不过|不对|错";
const CLAUSE_STARTS: &str = ",|so|and|but|because|since|therefore|thus|所以|因此|但";
/// To name some of the operations, and not all, is a limit too.
const OPERATIONS: [&str; 4] = ["addition|加", "subtraction|减|減", "multiplication|乘", "division|除"];
const OR: &str = "or|或者|或|还是|還是";
const ELSE: &str = "otherwise|else|if not|否则|否則|不然";
/// An "or" before one of these offers no other answer.
const LISTED: &str = "addition|subtraction|multiplication|division|add|subtract|multiply|divide|brackets|parentheses|\
    order|grouping|combination|arrangement|expression|rather|deal|redeal|skip|换|重新|加|减|乘|除|括号";
/// A later sentence with one of these withdraws a claim.
const WITHDRAWALS: &str = "is a solution|'s a solution|there is one.|there's one.|there is one,|'s a way|is a way|solution can be found|not sure|are solutions|solution exists|solution does exist|\
    has a solution|have a solution|found a solution|found one|solvable|is possible|'s possible|can be made|can be solved|\
    can be done|can be reached|that is wrong|that's wrong|i was wrong|kidding|有解|有答案|能算|不确定|可以算出|可以得到|能得到|不对";
/// But not one that speaks of other rules.
const CONDITIONS: &str =
    "if|would|other|different|其他|别的|allow|allowed|allowing|factorial|factorials|如果|若|允许|阶乘";
/// These present a calculation as the nearest miss, and not as a try.
const NEAREST: &str = "closest|nearest|largest|maximum|the most|best is|best result|best you can|best we can|best i can|最接近|最大|最多";

const LONGEST_SENTENCE: usize = 600;
/// How many bytes after a claim are searched for its withdrawal.
const REACH: usize = 4000;

/// The last sentence within `range` that claims no solution, unless the text around it makes it void.
pub fn last_claim(text: &str, range: Range<usize>, task: &Task) -> Result<Option<Range<usize>>, Stopped> {
    let mut end = range.end;
    while end > range.start {
        let last = text[..end].char_indices().next_back().map_or(0, |(at, _)| at);
        let sentence = sentence_start(text, last).max(range.start)..end;
        task.stop.tick(sentence.len())?;
        if is_claim(&text[sentence.clone()], task) && hedge_around(text, sentence.clone()).is_none() {
            // A withdrawal takes back the earlier claims too.
            return Ok(withdrawal_end(text, sentence.end).is_none().then_some(sentence));
        }
        end = sentence.start;
    }
    Ok(None)
}

/// Where the sentence starts that holds the byte `at`.
pub fn sentence_start(text: &str, at: usize) -> usize {
    let before = text[..at].char_indices().rev().take(LONGEST_SENTENCE);
    before.take_while(|&(at, _)| !ends_sentence(text, at)).last().map_or(at, |(at, _)| at)
}

fn sentence_end(text: &str, at: usize) -> usize {
    let mut after =
        text[at..].char_indices().map(|(offset, mark)| (at + offset, mark)).take(LONGEST_SENTENCE);
    let last = itertools::Itertools::find_or_last(&mut after, |&(at, _)| ends_sentence(text, at));
    last.map_or(at, |(at, mark)| at + mark.len_utf8())
}

#[inline]
fn ends_sentence(text: &str, at: usize) -> bool {
    match text.as_bytes()[at..] {
        [b'.', b'0'..=b'9', ..] => false,
        [b'\n' | b'\r' | b'.' | b'!' | b'?' | b';', ..] => true,
        [0x80..=0xff, ..] => text[at..].starts_with(['。', '！', '？', '；']),
        _ => false,
    }
}

/// The `claim` with the doubt, the "or" or the withdrawal beside it, if there is one.
pub fn what_voids(text: &str, claim: Range<usize>) -> Option<Range<usize>> {
    hedge_around(text, claim.clone()).or_else(|| Some(claim.start..withdrawal_end(text, claim.end)?))
}

fn hedge_around(text: &str, claim: Range<usize>) -> Option<Range<usize>> {
    let last = text[..claim.end].trim_end().char_indices().next_back().map_or(0, |(at, _)| at);
    let own = sentence_start(text, claim.start)..sentence_end(text, last).max(claim.end);
    let before =
        sentence_start(text, text[..own.start].trim_end().char_indices().next_back().map_or(0, |(at, _)| at));
    let follows_or =
        OR.split('|').any(|or| ends_with_word(&plain(&text[before.min(own.start)..own.start]), or));
    if follows_or {
        return Some(before..own.end);
    }
    is_hedged(&plain(&text[own.clone()])).then_some(own)
}

/// Where the first sentence ends that withdraws a claim, which ends at `claim_end`.
fn withdrawal_end(text: &str, claim_end: usize) -> Option<usize> {
    let mut start = claim_end;
    while start < text.len().min(claim_end + REACH) {
        let end = sentence_end(text, start);
        let sentence = plain(&text[start..end]);
        let offers_another = after_each(&sentence, OR).next().is_some_and(is_another_answer);
        if offers_another || after_each(&sentence, ELSE).next().is_some() || says_solvable(&sentence) {
            return Some(end);
        }
        start = end;
    }
    None
}

/// Whether the words that lead up to the calculation `at` call it the nearest miss.
pub fn is_nearest_miss(text: &str, at: usize) -> bool {
    let lead = text[sentence_start(text, at)..at].to_ascii_lowercase();
    NEAREST.split('|').any(|words| lead.contains(words))
}

/// Whether a sentence, taken alone, claims no solution.
fn is_claim(sentence: &str, task: &Task) -> bool {
    let lower = sentence.to_ascii_lowercase();
    if !HINTS.iter().any(|hint| lower.contains(hint)) {
        return false;
    }
    let plain = plain(sentence);
    let text = unwrap(plain.trim_end_matches(['!', '.', ';', ' ']));
    let is_alone = |text: &str| after_each(text, ALONE).any(|rest| after_endings(rest).is_empty());
    let has_form = is_alone(text)
        || after_each(text, OPENINGS).any(is_alone)
        || word_starts(text).any(|at| {
            let (before, rest) = text.split_at(at);
            FORMS.iter().any(|form| matches(form, before, rest, task)) && !is_denied(before)
        });
    let operations = OPERATIONS.iter().filter(|names| holds(text, names)).count();
    has_form && matches!(operations, 0 | 4) && !holds(&without_emphases(text), LIMITS) && !is_hedged(&plain)
}

/// Whether `text` has this form, and after it only what may follow one.
fn matches(form: &[Part], before: &str, text: &str, task: &Task) -> bool {
    let Some((part, later)) = form.split_first() else {
        let rest = after_endings(text);
        return rest.is_empty() || after_each(rest, TAILS).next().is_some() && !holds(rest, REVERSALS);
    };
    let goes_on = |rest: &str| matches(later, before, rest, task);
    match part {
        One(list) => after_each(text, list).any(goes_on),
        Maybe(list) => after_each(text, list).any(goes_on) || goes_on(text),
        Words => {
            // English lists its numbers with commas, but a Chinese comma ends the clause.
            let ends_clause = |&at: &usize| text[..at].ends_with(',') && !text.is_char_boundary(at + 1);
            word_starts(text).take_while(|at| !ends_clause(at)).any(|at| goes_on(&text[at..]))
        }
        Target => {
            let text = after_each(text, "exactly|precisely").next().unwrap_or(text);
            let in_words = "the target of|the target|target|the number|the value|a total of|a result of|目标数|目标|结果";
            let named = after_each(text, in_words).next();
            let number = named.unwrap_or(text).trim_start_matches([' ', '-']);
            let rest = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
            match &number[..number.len() - rest.len()] {
                "" => named.is_some() && goes_on(rest),
                digits => is_target(digits, task) && goes_on(rest),
            }
        }
        Subject => {
            let before = before.trim_end_matches([' ', '点', '點']);
            let number = &before[before.trim_end_matches(|digit: char| digit.is_ascii_digit()).len()..];
            let is_named = || SUBJECTS.split('|').any(|subject| ends_with_word(before, subject));
            goes_on(text)
                && (before.is_empty()
                    || before.ends_with([',', ':'])
                    || is_target(number, task)
                    || is_named())
        }
    }
}

fn is_target(digits: &str, task: &Task) -> bool {
    Number::from_digits(digits).is_some_and(|number| task.cards.is_empty() || task.is_target(&number))
}

fn is_denied(before: &str) -> bool {
    let clause = word_starts(before).filter_map(|at| after_each(&before[at..], CLAUSE_STARTS).next()).last();
    // A slash before it is an "or".
    before.trim_end().ends_with('/')
        || holds(&without_emphases(clause.unwrap_or(before)), DENIALS)
        || before.ends_with("不可能")
}

fn is_hedged(sentence: &str) -> bool {
    let mut offered = word_starts(sentence).filter_map(|at| after_each(&sentence[at..], OR).next());
    holds(&without_emphases(sentence), DOUBTS) || offered.any(is_another_answer) || says_solvable(sentence)
}

/// Whether what follows an "or" is an answer, and no item of a list such as "+, -, * or /".
fn is_another_answer(rest: &str) -> bool {
    let next = rest.trim_start_matches(['+', '-', '*', '/', ' ']);
    let is_sign =
        next.len() < rest.len() && !next.starts_with(|first: char| first.is_ascii_digit() || first == '(');
    !is_sign && after_each(rest, LISTED).next().is_none()
}

fn says_solvable(sentence: &str) -> bool {
    let sentence = format!("{}.", sentence.trim_end_matches(['.', '!']));
    let says_so =
        |at| after_each(&sentence[at..], WITHDRAWALS).next().is_some() && !is_denied(&sentence[..at]);
    word_starts(&sentence).any(says_so) && !holds(&sentence, CONDITIONS)
}

/// In lower case, with plain signs and single spaces, and without Markdown or LaTeX.
fn plain(sentence: &str) -> String {
    let text = folded(&undecorated(sentence)).to_ascii_lowercase();
    itertools::join(text.split_whitespace(), " ")
}

fn without_emphases(text: &str) -> String {
    EMPHASES.iter().fold(text.into(), |text: String, emphasis| text.replace(emphasis, " "))
}

fn after_endings(mut text: &str) -> &str {
    while let Some(rest) = after_each(text, ENDINGS).next() {
        text = rest;
    }
    text.trim_start()
}

/// What follows each item of the `list` that `text` starts with.
fn after_each<'a>(text: &'a str, list: &'static str) -> impl Iterator<Item = &'a str> {
    let text = text.trim_start();
    let after = move |item: &str| {
        let is_word = item.ends_with(|last: char| last.is_ascii_alphabetic());
        if is_word { after_word(text, item) } else { text.strip_prefix(item) }
    };
    // To look for the first character is several times quicker than to split the list.
    let starts = list.match_indices(text.chars().next().unwrap_or('|')).map(|(at, _)| at);
    let items = starts
        .filter(|&at| at == 0 || list.as_bytes()[at - 1] == b'|')
        .filter_map(|at| list[at..].split('|').next());
    items.filter_map(after).map(str::trim_start)
}

/// Where an English word, a "n't", a Chinese character or a sign starts.
fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let is_inside_word = |at: usize, mark: char| {
        mark.is_ascii_alphanumeric() && text[..at].ends_with(|last: char| last.is_ascii_alphanumeric())
    };
    let starts = move |&(at, mark): &(usize, char)| {
        mark != ' ' && (!is_inside_word(at, mark) || text[at..].starts_with("n't"))
    };
    text.char_indices().filter(starts).map(|(at, _)| at)
}

fn holds(text: &str, list: &'static str) -> bool {
    word_starts(text).any(|at| after_each(&text[at..], list).next().is_some())
}

fn ends_with_word(text: &str, word: &str) -> bool {
    word_starts(text).any(|at| &text[at..] == word)
}
