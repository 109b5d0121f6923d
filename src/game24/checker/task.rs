//! What an answer is judged against.

use super::arrangement::{as_cards, compare_cards};
use crate::common::error::{Result, invalid};
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::limits::Limit;
use crate::game24::rules::Rules;

pub struct Task<'a> {
    /// Empty if they are not known, as for `extract`.
    pub cards: &'a [Number],
    pub target: &'a Number,
    pub rules: Rules,
    pub stop: &'a StopCheck<'a>,
    /// Whether every equation is known to be a further step, and none a check or a fresh start.
    pub is_one_attempt: bool,
}

impl<'a> Task<'a> {
    #[inline]
    pub fn new(
        cards: &'a [Number],
        target: &'a Number,
        rules: Rules,
        stop: &'a StopCheck<'a>,
    ) -> Result<Self> {
        Limit::CHECK.admit(cards.len())?;
        match cards.iter().find(|card| card.is_negative() || !card.is_whole()) {
            Some(card) => Err(invalid!(
                "checking takes whole cards of 0 or more, not {card}: in an answer its sign would be an operation"
                    | "批改时牌必须是 0 或正整数，不能是 {card}"
            )),
            None => Ok(Self { cards, target, rules, stop, is_one_attempt: false }),
        }
    }

    /// The 24 game with any cards, of which an answer may use any.
    pub fn without_cards(stop: &'a StopCheck<'a>) -> Self {
        static TARGET: Number = Number::whole(24);
        let rules = Rules { use_all: false, ..Rules::EVERY_OPERATION };
        Self { cards: &[], target: &TARGET, rules, stop, is_one_attempt: false }
    }

    /// Whether a number is the target. In prose, a minus is a token of its own.
    pub fn is_target(&self, number: &Number) -> bool {
        number == self.target || &-number == self.target
    }

    /// Whether a number is the target, a card, or how many cards there are.
    pub fn has(&self, number: &Number) -> bool {
        self.is_target(number)
            || self.cards.contains(number)
            || number.as_whole() == Some(self.cards.len() as i64)
    }

    /// The cards that these numbers leave out against the rules, and the numbers that are no cards.
    pub fn missing_and_extra(&self, numbers: &[Number]) -> (Vec<Number>, Vec<Number>) {
        let used: NumberList =
            if self.rules.wider.joined { as_cards(numbers, self.cards, self.rules) } else { numbers.into() };
        compare_cards(&used, self.cards, self.rules)
    }

    /// Whether a formula of these numbers uses the cards as the rules ask.
    pub fn are_its_cards(&self, numbers: &[Number]) -> bool {
        let (missing, extra) = self.missing_and_extra(numbers);
        missing.is_empty() && extra.is_empty()
    }
}
