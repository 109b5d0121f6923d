//! The weights by which the script ranks three cards.

use itertools::Itertools;

use super::scalar::Scalar::{self, Float, Int};
use crate::common::error::{Result, invalid};
use crate::common::notation::{PlayingCard, read_playing_card, read_playing_cards};
use crate::common::text::quote;

/// Three ranks in the order given. The script sorts them first, but its scorers do not.
pub type Ranks = [Scalar; 3];

const NO_WEIGHT: Scalar = Int(0);

/// The rank that the script gives a face letter.
#[inline]
pub fn face_value(letter: &str) -> Option<u8> {
    ["J", "Q", "K", "A"].iter().zip(11..).find_map(|(face, rank)| (*face == letter).then_some(rank))
}

/// `danzi`. The order of the additions decides the last digit.
#[inline]
pub fn high_card([low, middle, high]: Ranks) -> Scalar {
    Float(0.1) * low + middle + Int(10) * high
}

/// `duizi`.
#[inline]
pub fn pair([a, b, c]: Ranks) -> Scalar {
    let (paired, odd) = match (a == b, a == c, b == c) {
        (true, false, _) => (a, c),
        (false, true, _) => (a, b),
        (false, false, true) => (b, a),
        _ => return NO_WEIGHT,
    };
    paired * Int(100) + odd
}

/// `shunzi`.
#[inline]
pub fn straight(ranks: Ranks) -> Scalar {
    run_weight(ranks, [10, 100, 300])
}

/// `simlar_colour_shunzi`.
#[inline]
pub fn straight_flush(ranks: Ranks, one_suit: bool) -> Scalar {
    if one_suit { run_weight(ranks, [100, 500, 1000]) } else { NO_WEIGHT }
}

/// `baozi`.
#[inline]
pub fn trips([a, b, c]: Ranks) -> Scalar {
    if a == b && b == c { a * Int(15_000) } else { NO_WEIGHT }
}

#[inline]
fn run_weight([low, middle, high]: Ranks, factors: [i128; 3]) -> Scalar {
    if middle - low != Int(1) || high - middle != Int(1) {
        return NO_WEIGHT;
    }
    high * Int(factors[2]) + middle * Int(factors[1]) + low * Int(factors[0])
}

/// A dealt card as the script sees it: a rank, and the first character of its text.
pub type Card = (i32, char);

/// Reads a card of the usual deck, in any notation.
#[inline(always)]
pub fn read_card(typed: &str) -> Result<Card> {
    without_joker(read_playing_card(typed)?, typed)
}

/// Reads three cards from one string.
pub fn read_hand(typed: &str) -> Result<[Card; 3]> {
    match read_playing_cards(typed)?[..] {
        [a, b, c] => Ok([without_joker(a, typed)?, without_joker(b, typed)?, without_joker(c, typed)?]),
        ref cards => Err(invalid!("three cards are needed, but {} holds {}", quote(typed), cards.len())),
    }
}

#[inline]
fn without_joker(card: PlayingCard, typed: &str) -> Result<Card> {
    match card {
        PlayingCard::Suited(rank, suit) => Ok((rank.into(), suit.symbol())),
        PlayingCard::Joker(_) => {
            Err(invalid!("{}: the script has no jokers, but cardtable.zhajinhua does", quote(typed)))
        }
    }
}

/// Splits the label of any deck as the script does: one character of colour, then the rank.
pub fn split_label(label: &str) -> Option<Card> {
    let mut characters = label.chars();
    let (colour, rank) = (characters.next()?, characters.as_str());
    Some((face_value(rank).map(i32::from).or_else(|| rank.parse().ok())?, colour))
}

/// The five weights of the script's loop.
#[inline]
pub fn weights([a, b, c]: [Card; 3]) -> [Scalar; 5] {
    let (low, high) = (a.0.min(b.0), a.0.max(b.0));
    let ranks = [low.min(c.0), c.0.clamp(low, high), high.max(c.0)].map(|rank| Int(rank.into()));
    [
        high_card(ranks),
        pair(ranks),
        straight(ranks),
        straight_flush(ranks, a.1 == b.1 && b.1 == c.1),
        trips(ranks),
    ]
}

/// The greatest weight, by which the script ranks hands.
#[inline]
pub fn evaluate(hand: [Card; 3]) -> Scalar {
    let [first, rest @ ..] = weights(hand);
    // Of equal weights the script's stable sort takes the last.
    rest.into_iter().fold(first, |best, weight| if weight.to_f64() >= best.to_f64() { weight } else { best })
}

/// The seats that the script would announce.
pub fn winners(hands: &[[Card; 3]]) -> Vec<usize> {
    (0..hands.len()).max_set_by(|&a, &b| evaluate(hands[a]).to_f64().total_cmp(&evaluate(hands[b]).to_f64()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_nines_weigh_what_the_script_prints() {
        let printed = format!("{:?}", weights([(9, '♠'), (9, '♥'), (9, '♦')]));
        assert_eq!(printed, "[Float(99.9), Int(0), Int(0), Int(0), Int(135000)]");
    }

    #[test]
    fn a_flush_counts_for_nothing_and_equal_hands_both_win() {
        let (flush, plain) = ([(2, '♠'), (9, '♠'), (14, '♠')], [(14, '♥'), (2, '♦'), (9, '♥')]);
        assert_eq!(winners(&[flush, [(2, '♥'), (3, '♦'), (14, '♣')], plain]), [0, 2]);
    }
}
