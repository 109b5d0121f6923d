//! The weights by which the script ranks three cards.

use std::ops::{Add, Mul, Sub};

use itertools::Itertools;
use smallvec::SmallVec;

use super::scalar::Scalar::{self, Float};
use crate::common::error::{Result, invalid};
use crate::common::notation::{PlayingCard, read_playing_card, read_playing_cards};
use crate::common::text::quote;

/// The number type of the scorers below: `i64`, which is quickest, for ints within the limit, or else
/// [`Scalar`].
pub trait Rank:
    Copy + PartialEq + From<i32> + Into<Scalar> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
}

impl Rank for i64 {}
impl Rank for Scalar {}

/// The rank that the script gives a face letter.
#[inline]
pub fn face_value(letter: &str) -> Option<u8> {
    match letter.as_bytes() {
        b"J" => Some(11),
        b"Q" => Some(12),
        b"K" => Some(13),
        b"A" => Some(14),
        _ => None,
    }
}

/// The script's `danzi`. Like the other scorers, it does not sort the ranks. The additions must stay in the
/// script's order, which decides how the last digit rounds.
#[inline(always)]
pub fn high_card<R: Rank>([low, middle, high]: [R; 3]) -> Scalar {
    Float(0.1) * low.into() + middle.into() + (R::from(10) * high).into()
}

/// `duizi`.
#[inline(always)]
pub fn pair<R: Rank>([a, b, c]: [R; 3]) -> R {
    let (paired, odd) = match (a == b, a == c, b == c) {
        (true, false, _) => (a, c),
        (false, true, _) => (a, b),
        (false, false, true) => (b, a),
        _ => return 0.into(),
    };
    paired * 100.into() + odd
}

/// `shunzi`.
#[inline(always)]
pub fn straight<R: Rank>(ranks: [R; 3]) -> R {
    if is_run(ranks) { weighted_sum(ranks, [10, 100, 300]) } else { 0.into() }
}

/// `simlar_colour_shunzi`.
#[inline(always)]
pub fn straight_flush<R: Rank>(ranks: [R; 3], one_suit: bool) -> R {
    if one_suit && is_run(ranks) { weighted_sum(ranks, [100, 500, 1000]) } else { 0.into() }
}

/// `baozi`.
#[inline(always)]
pub fn trips<R: Rank>([a, b, c]: [R; 3]) -> R {
    if (a == b) & (b == c) { a * 15_000.into() } else { 0.into() }
}

#[inline(always)]
pub fn is_run<R: Rank>([low, middle, high]: [R; 3]) -> bool {
    (middle - low == 1.into()) & (high - middle == 1.into())
}

#[inline(always)]
fn weighted_sum<R: Rank>([low, middle, high]: [R; 3], factors: [i32; 3]) -> R {
    high * factors[2].into() + middle * factors[1].into() + low * factors[0].into()
}

/// A dealt card as the script sees it: the rank, and the suit, which is the first character of its label.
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
        ref cards => Err(invalid!(
            "three cards are needed, but {} holds {}" | "需要三张牌，可是 {} 有 {} 张",
            quote(typed),
            cards.len()
        )),
    }
}

#[inline]
fn without_joker(card: PlayingCard, typed: &str) -> Result<Card> {
    match card {
        PlayingCard::Suited(rank, suit) => Ok((rank.into(), suit.symbol())),
        // In both languages, as the script's reader may know only Chinese.
        PlayingCard::Joker(_) => Err(invalid!(
            "{}: the script has no jokers, but cardtable.zhajinhua does, with Rules(jokers=2)\n\
             原脚本的权重不能给大小王打分。想把大小王当百搭，请用 cardtable.zhajinhua 的 Rules(jokers=2)。",
            quote(typed)
        )),
    }
}

/// Splits a label such as `♥10` as the script does. Any first character counts as a suit, so custom decks
/// work.
pub fn split_label(label: &str) -> Option<Card> {
    let mut characters = label.chars();
    let (colour, rank) = (characters.next()?, characters.as_str());
    Some((face_value(rank).map(i32::from).or_else(|| rank.parse().ok())?, colour))
}

/// The five weights of the script's loop.
#[inline]
pub fn weights([(a, a_suit), (b, b_suit), (c, c_suit)]: [Card; 3]) -> [Scalar; 5] {
    let (low, high) = (a.min(b), a.max(b));
    let ranks = [low.min(c), c.clamp(low, high), high.max(c)].map(i64::from);
    [
        high_card(ranks),
        pair(ranks).into(),
        straight(ranks).into(),
        straight_flush(ranks, a_suit == b_suit && b_suit == c_suit).into(),
        trips(ranks).into(),
    ]
}

/// The greatest weight, by which the script ranks hands.
#[inline]
pub fn evaluate(hand: [Card; 3]) -> Scalar {
    let [first, rest @ ..] = weights(hand);
    // On a tie the last weight wins, as in the script's stable sort.
    rest.into_iter().fold(first, |best, weight| if weight.to_f64() >= best.to_f64() { weight } else { best })
}

/// The seats that the script would announce as winners.
pub fn winners(hands: &[[Card; 3]]) -> Vec<usize> {
    let weights: SmallVec<[f64; 8]> = hands.iter().map(|&hand| evaluate(hand).to_f64()).collect();
    let best = weights.iter().copied().fold(f64::MIN, f64::max);
    weights.iter().positions(|&weight| weight == best).collect()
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
