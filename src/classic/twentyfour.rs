//! The script's answer to four cards, as text.

use super::card::{Card, write_int};
use super::formula::RESULT_IS;
use super::search::{Hit, hit_of_any_cards, hit_of_ints};
use super::small_hand::SmallHand;
use super::target::{AnyTarget, Target, TwentyFour};
use crate::common::permutations::ORDERS;

/// The script's answer, misspelling included, when there is no formula.
pub const NOT_FOUND: &str = "Not fond";

/// The script's answer for four cards; `None` stands for [`NOT_FOUND`].
pub fn twentyfour(cards: &[Card; 4], target: AnyTarget, bug_compatible: bool) -> Option<String> {
    let Hit { order, formula } = match cards.each_ref().map(Card::exact) {
        _ if target.value() != 24 => hit_of_any_cards(cards, target, bug_compatible),
        [Some((a, 1)), Some((b, 1)), Some((c, 1)), Some((d, 1))] => match SmallHand::new([a, b, c, d]) {
            Some(hand) => hand.hit(bug_compatible),
            None => hit_of_ints([a, b, c, d], bug_compatible),
        },
        _ => hit_of_any_cards(cards, TwentyFour, bug_compatible),
    }?;
    let mut text = String::with_capacity(64);
    write_int(target.value(), &mut text);
    text.push_str(RESULT_IS);
    for mark in formula.marks(ORDERS[order].map(|place| Ok(&cards[place])), Err) {
        match mark {
            Ok(card) => card.write(&mut text),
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
        same_at_every_width(|| twentyfour(&read_hand(hand).unwrap(), AnyTarget::default(), bug_compatible))
    }

    #[test]
    fn gives_the_scripts_text() {
        assert_eq!(answer("2484", false).unwrap(), "24点结果 = (2+4)*(8-4)");
        assert_eq!(answer("1111", false), None);
    }

    #[test]
    fn looks_for_another_target() {
        let answer = |hand, target| {
            same_at_every_width(|| {
                twentyfour(&read_hand(hand).unwrap(), AnyTarget::new(target).unwrap(), false)
            })
        };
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
