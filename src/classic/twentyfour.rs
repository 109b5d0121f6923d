//! The script's answer to four cards, as text.

use super::card::{Card, write_int};
use super::formula::RESULT_IS;
use super::search::{Hit, hit_of_any_cards, hit_of_ints};
use super::small_hand::SmallHand;
use super::target::{AnyTarget, Target, TwentyFour};
use crate::common::permutations::ORDERS;

/// The script's answer, misspelling included, when there is no formula.
pub const NOT_FOUND: &str = "Not fond";

/// The script's answer for four cards; `None` stands for [`NOT_FOUND`]. `spell_float` is Python's `repr`.
pub fn twentyfour(
    cards: &[Card; 4],
    target: AnyTarget,
    bug_compatible: bool,
    spell_float: impl Fn(f64) -> String,
) -> Option<String> {
    let of_ints = |ints, as_script| match SmallHand::new(ints) {
        Some(hand) => hand.hit(as_script),
        None => hit_of_ints(ints, as_script),
    };
    let floats = cards.each_ref().map(|card| card.scalar().to_f64());
    let Hit { order, formula } = match cards.each_ref().map(Card::exact) {
        _ if target.value() != 24 => hit_of_any_cards(cards, target, bug_compatible),
        [Some((a, 1)), Some((b, 1)), Some((c, 1)), Some((d, 1))] => of_ints([a, b, c, d], bug_compatible),
        // Python works out 8.0 as it does 8, as long as no product is rounded.
        _ if floats.iter().all(|&float| f64::from(float as i8) == float) => {
            of_ints(floats.map(|float| float as i64), true)
        }
        _ => hit_of_any_cards(cards, TwentyFour, bug_compatible),
    }?;
    let mut text = String::with_capacity(64);
    write_int(target.value(), &mut text);
    text.push_str(RESULT_IS);
    for mark in formula.marks(ORDERS[order].map(|place| Ok(&cards[place])), Err) {
        match mark {
            Ok(card) => card.write(&mut text, &spell_float),
            Err(0) => {}
            Err(sign) => text.push(sign.into()),
        }
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::read_hand;
    use crate::common::simd::same_at_every_width;

    fn answer(hand: &str, bug_compatible: bool) -> Option<String> {
        answer_for(hand, 24, bug_compatible)
    }

    fn answer_for(hand: &str, target: i64, bug_compatible: bool) -> Option<String> {
        let (cards, target) = (read_hand(hand).unwrap(), AnyTarget::new(target).unwrap());
        same_at_every_width(|| twentyfour(&cards, target, bug_compatible, |float| float.to_string()))
    }

    #[test]
    fn gives_the_scripts_text() {
        assert_eq!(answer("2484", false).unwrap(), "24点结果 = (2+4)*(8-4)");
        assert_eq!(answer("1111", false), None);
    }

    #[test]
    fn looks_for_another_target() {
        let answer = |hand, target| answer_for(hand, target, false);
        assert_eq!(answer("1111", 4).unwrap(), "4点结果 = (1+1)+1+1");
        assert_eq!(answer("3388", -24).unwrap(), "-24点结果 = 8/((8/3)-3)");
        assert_eq!(answer("1111", 5), None);
    }

    #[test]
    fn mends_what_rounding_broke_unless_told_not_to() {
        assert_eq!(answer("3388", true), None);
        assert_eq!(answer("3388", false).unwrap(), "24点结果 = 8/(3-(8/3))");
        assert!(answer("24 232210719 216195863 1", true).is_some());
        assert_eq!(answer("24 232210719 216195863 1", false), None);
    }
}
