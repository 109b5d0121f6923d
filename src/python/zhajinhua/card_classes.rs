//! The structs of `Card` and `Hand`. Their methods are in other files, to avoid a cycle: the methods use
//! `reading`, and `reading` uses the structs.

use pyo3::prelude::*;

use super::rules::PyRules;
use crate::zhajinhua::{Card, Score};

/// A playing card, from text such as "♥10", "Th" or "红桃10", or from its int.
///
/// >>> card = Card("Th")
/// >>> card, int(card), card.rank, card.suit
/// (Card('♥10'), 34, 10, 2)
///
/// The int is 4 * (rank - 2) + suit. The jokers 小王 and 大王 are 52 and 53.
///
/// Ranks are 2..14, and the suits ♣ ♦ ♥ ♠ are 0..3, as in phevaluator and OpenSpiel. The ten of hearts may
/// also be 10♥, H10, 红10, `heart_10`, `H_10`, ten of hearts or 🂺. A deck with one joker has 小王, and a plain
/// "joker" is whichever is free.
// No `__index__`: the 24 game would then read a `Card` as its int, such as 34 for a ten.
#[pyclass(name = "Card", module = "cardtable.zhajinhua", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyCard(pub Card);

/// Three cards under some rules, from one string or three cards in any notation.
///
/// >>> hand = Hand("Th Jh Qh")
/// >>> hand, hand.category.chinese
/// (Hand('♥10 ♥J ♥Q'), '顺金')
///
/// Hands are equal when they have the same cards, in any order, and the same rules. `<` and `>`
/// compare their scores.
#[pyclass(name = "Hand", module = "cardtable.zhajinhua", frozen)]
pub struct PyHand {
    pub cards: [Card; 3],
    /// The rules that the hand is scored under.
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    /// It leaves out the 2-3-5 rule.
    pub score: Score,
}

impl PyHand {
    pub fn under(cards: [Card; 3], rules: &Bound<'_, PyRules>) -> PyResult<Self> {
        Ok(Self { cards, score: rules.get().ranking().score(cards)?, rules: rules.clone().unbind() })
    }
}
