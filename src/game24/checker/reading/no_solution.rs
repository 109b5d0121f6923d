//! Sentences that claim that there is no solution.

use std::ops::Range;

use super::vocabulary::after_word;
use super::wrappers::unwrap;
use crate::common::number::Number;
use crate::common::text::folded;

/// Each of these is a claim only as a whole sentence. `|` separates the items of a list.
const ALONE: &str = "none|impossible|not possible|not found|not fond|no answer|no valid answer|no possible answer|\
    不可能|无法计算|做不出来";
const OPENINGS: &str = "there is |there are |there's |it is |it's |this is |that is |此题|本题|这题|这道题";
const ENDINGS: &str = " exists| exist| found| is possible| possible|吧|的";
/// Each of these is a claim anywhere in a sentence.
const CLAIMS: &str = "no solution|no solutions|no valid solution|no valid solutions|no possible solution|\
    no possible solutions|no such solution|no such expression|no such equation|no such combination|no such way|\
    no valid expression|no valid equation|no valid formula|no valid combination|not have a solution|n't have a solution|solution does not exist|unsolvable|\
    not solvable|n't solvable|无解|無解|没有解|沒有解|没解|不存在解|没有答案|无答案|算不出|凑不出|湊不出|凑不成|得不到|不存在这样的";
/// One of these and one of the [`GOALS`] make a claim together.
const DENIALS: &str = "impossible|not possible|n't possible|cannot|can't|can not|could not|couldn't|unable to|no way|\
    no valid|no possible|no combination|no expression|no formula|no arrangement|not|unreachable|unattainable|\
    无法|無法|不能|不可能|没法|没办法|没有办法|不存在|没有任何|没有一种";
const GOALS: &str = "make|made|makes|reach|reached|reaches|reachable|unreachable|unattainable|get|obtain|obtained|\
    achieve|achieved|achievable|form|formed|solve|solved|done|produce|produces|equal|equals|give|gives|yield|yields|\
    result in|results in|evaluates|exists|得到|得出|算出|算成|凑|湊|组成|組成|等于|等於|达到|构成";
/// After one of these [`DENIALS`] may come any words before the goal: "no combination of these gives 24".
const SUBJECTS: &str =
    "no valid|no possible|no combination|no expression|no formula|no arrangement|不存在|没有任何|没有一种";
/// After the others comes the goal, one of these, or nothing. "Cannot reuse a card to make 24" is no claim.
const MEANS: &str = "use|used|using|combine|combined|arrange|arranged|find|with|from|for|of|here|by|under|given|\
    because|since|as|that|用|使用|利用|通过|通過|经过|由|将|把|被|只|仅|的";
/// With any of these, a sentence claims less than that there is no solution at all.
const QUALIFIERS: &str = "without|other|another|else|more|further|simpler|better|unless|except|if|whether|yet|so far|\
    may|might|maybe|perhaps|integer|integers|whole number|whole numbers|fraction|fractions|this way|that way|\
    this approach|this path|from here|directly|alone|not impossible|not unsolvable|not true|wrong to|\
    false|don't think|do not think|sense|twice|重复使用|不可能无解|\
    不用|不使用|不借助|其他|其它|别的|別的|另外|更|如果|若|除非|是否|不是|并非|並非|吗|嗎|整数|分数|分數|这样|這樣|这种|直接|暂时|也许|没有解释";
/// Naming some of the operations, and not all, qualifies a claim too.
const OPERATIONS: [&str; 4] = ["addition|加", "subtraction|减|減", "multiplication|乘", "division|除"];

/// Where the first of the `list` ends in `text`. An English one must be whole words.
fn find(text: &str, list: &str) -> Option<usize> {
    let is_letter = |mark: char| mark.is_ascii_alphabetic();
    list.split('|').find_map(|item| {
        let is_whole = |&(at, _): &(usize, &str)| {
            let starts =
                !item.starts_with(is_letter) || item.starts_with("n't") || !text[..at].ends_with(is_letter);
            starts && (!item.ends_with(is_letter) || !text[at + item.len()..].starts_with(is_letter))
        };
        text.match_indices(item).find(is_whole).map(|(at, _)| at + item.len())
    })
}

/// `is_in_game` says whether a number is the target or a card: "we cannot make 6" speaks of a step.
fn is_claim(sentence: &str, is_in_game: &dyn Fn(&Number) -> bool) -> bool {
    let plain = folded(sentence).to_ascii_lowercase();
    let hints = ["no", "n't", "impos", "un", "无", "無", "没", "沒", "不"];
    if !hints.iter().any(|hint| plain.contains(hint)) {
        return false;
    }
    let words: Vec<_> = unwrap(&plain).split([' ', '\t', '_', '*']).filter(|word| !word.is_empty()).collect();
    let text = words.join(" ");
    let bare = text.trim_end_matches(['!', '.']);
    let bare = OPENINGS.split('|').find_map(|opening| bare.strip_prefix(opening)).unwrap_or(bare);
    let is_alone = |text| ALONE.split('|').any(|claim| claim == text);
    if is_alone(bare) || ENDINGS.split('|').filter_map(|ending| bare.strip_suffix(ending)).any(is_alone) {
        return true;
    }
    // A bare "not" denies too much: "that does not make 24" speaks of one try.
    let denial = || {
        let end = find(&text, DENIALS)?;
        let is_bare = text[..end].ends_with("not") && find(&text, "cannot|can not|could not").is_none();
        let next = ["to ", "be ", "possibly "]
            .iter()
            .fold(text[end..].trim_start(), |rest, word| rest.strip_prefix(word).unwrap_or(rest));
        let goes_on_well = !next.starts_with(char::is_alphabetic)
            || SUBJECTS.split('|').any(|subject| text[..end].ends_with(subject))
            || GOALS.split('|').chain(MEANS.split('|')).any(|word| after_word(next, word).is_some());
        find(&text, if is_bare { "not reachable|not achievable" } else { GOALS })
            .filter(|_| goes_on_well)
            .map(|_| end)
    };
    let Some(end) = find(&text, CLAIMS).or_else(denial) else { return false };
    let goal = text[end..].split(|mark: char| !mark.is_ascii_digit()).find_map(Number::from_digits);
    let operations = OPERATIONS.iter().filter(|names| find(&text, names).is_some()).count();
    let is_question = plain.contains('?') && find(&text, "is it|is there|why").is_some();
    let gives_up = goal.is_none()
        && find(
            &text[..end],
            "i cannot|i can't|i can not|i could not|i couldn't|am unable|我算不出|我凑不出|我无法|我不能",
        )
        .is_some();
    goal.is_none_or(|goal| is_in_game(&goal))
        && !gives_up
        && !is_question
        && matches!(operations, 0 | 4)
        && !is_qualified(&text)
        && find(&text[end..], "but|但").is_none()
}

/// The last sentence that claims no solution and ends within `range`. It may start before the range does.
pub fn last_claim(
    text: &str,
    range: Range<usize>,
    is_in_game: &dyn Fn(&Number) -> bool,
) -> Option<Range<usize>> {
    const LONGEST_SENTENCE: usize = 600;
    let ends_sentence = |mark: char| "\n\r.!?。！？；;".contains(mark);
    let mut end = range.end;
    for sentence in text[range.clone()].split_inclusive(ends_sentence).rev() {
        let mut start = end - sentence.len();
        if start == range.start && sentence.contains(char::is_alphabetic) {
            let earlier = text[..start].char_indices().rev().take(LONGEST_SENTENCE);
            start = earlier.take_while(|(_, mark)| !ends_sentence(*mark)).last().map_or(start, |(at, _)| at);
        }
        let is_short = sentence.len() <= LONGEST_SENTENCE;
        // The part within the range must make the claim, and the whole sentence must not qualify it.
        let claims = |part: &str| is_claim(part.trim_end_matches([';', '；']).trim(), is_in_game);
        if is_short && claims(sentence) && (end - start == sentence.len() || !is_qualified(&text[start..end]))
        {
            return Some(end - sentence.len()..end);
        }
        end -= sentence.len();
    }
    None
}

fn is_qualified(sentence: &str) -> bool {
    let plain = folded(sentence).to_ascii_lowercase();
    // These make a claim stronger.
    let plain = plain
        .replace("even with fractions", "")
        .replace("即使用分数", "")
        .replace("不重复使用", "")
        .replace("不存在这样", "");
    find(&plain, QUALIFIERS).is_some()
}
