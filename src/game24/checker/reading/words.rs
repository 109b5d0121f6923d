//! Operations and equals signs that are written as words.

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
}

/// Where one word starts another, the longer stands first.
const CHINESE: &[(&[&str], Word)] = &[
    (&["加上", "加"], Word::Op(Op::Add)),
    (&["减去", "減去", "减掉", "減掉", "减", "減"], Word::Op(Op::Sub)),
    (&["乘以", "乘上", "乘于", "乘於", "乘"], Word::Op(Op::Mul)),
    (&["除以", "除于", "除於"], Word::Op(Op::Div)),
    (&["除"], Word::BareDivide),
    (&["等于", "等於", "约等于", "約等於"], Word::Equals),
    (&["得到", "得出", "得", "就是", "是"], Word::Gives),
];
const ENGLISH: &[(&[&str], Word)] = &[
    (&["plus"], Word::Op(Op::Add)),
    (&["minus"], Word::Op(Op::Sub)),
    (&["times", "multiplied by"], Word::Op(Op::Mul)),
    (&["divided by"], Word::Op(Op::Div)),
    (&["equals", "is equal to"], Word::Equals),
    (&["is", "makes", "gives"], Word::Gives),
];

/// The word that `text` starts with, and its length in bytes.
pub fn word_at(text: &str) -> Option<(Word, usize)> {
    let is_english = text.starts_with(|first: char| first.is_ascii());
    let length = |name: &&str| {
        let mut rest = text;
        for (place, part) in name.split(' ').enumerate() {
            rest = strip_prefix_any_case(if place > 0 { rest.trim_start() } else { rest }, part)?;
        }
        let goes_on = is_english && rest.starts_with(|next: char| next.is_ascii_alphabetic());
        (!goes_on).then_some(text.len() - rest.len())
    };
    let first = text.bytes().next()?.to_ascii_lowercase();
    (if is_english { ENGLISH } else { CHINESE }).iter().find_map(|(names, word)| {
        Some((*word, names.iter().filter(|name| name.as_bytes()[0] == first).find_map(length)?))
    })
}
