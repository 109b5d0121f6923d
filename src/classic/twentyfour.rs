//! The first formula that makes 24, in the script's order.

use std::num::Wrapping;

use super::arithmetic::{Arithmetic, Residue, TARGET};
use super::card::Card;
use super::formula::Formula;
use super::scalar::Scalar;
use crate::common::lanes::widest;
use crate::common::number::Number;
use crate::common::sieve::{ORDERS, Sieve};

/// The script's answer, misspelling included, when there is no formula.
pub const NOT_FOUND: &str = "Not fond";
const FOUND: &str = "24点结果 = ";

/// Up to here a product of three ints is exact in a float. One of four may not be, but then it is
/// nowhere near 24.
const EXACT_IN_FLOATS: i128 = 1 << 17;

/// An index into [`ORDERS`], and the formula that makes 24 of the cards in that order.
type Hit = (usize, Formula);

/// The script's answer for four cards; `None` stands for [`NOT_FOUND`].
///
/// Unless `bug_compatible` is set or a card is a float, an answer that rounding made wrong gives
/// way to the first exact one.
pub fn twentyfour(cards: &[Card; 4], bug_compatible: bool) -> Option<String> {
    let (order, formula) = search(cards, bug_compatible)?;
    let mut text = String::with_capacity(64);
    text.push_str(FOUND);
    formula.write(&mut text, |text, place| cards[ORDERS[order][place]].write(text));
    Some(text)
}

fn search(cards: &[Card; 4], bug_compatible: bool) -> Option<Hit> {
    let [Some(a), Some(b), Some(c), Some(d)] = cards.each_ref().map(Card::exact) else {
        return scripts_hit(cards);
    };
    let exact = [a, b, c, d];
    let ints = exact.iter().all(|&(_, bottom)| bottom == 1).then(|| exact.map(|(top, _)| top));
    let (hit, is_right) = match ints.and_then(|ints| Some((ints, Sieve::new(ints, TARGET)?))) {
        // With cards this small a wrong value is at least 2^-24 from 24, far more than rounding can
        // bridge. So every hit in floats is exact, and lies in an order that passes the sieve.
        Some((ints, sieve)) => {
            let mut orders = sieve.orders().peekable();
            orders.peek()?;
            (float_hit(ints.map(|int| int as f64), orders), true)
        }
        None => {
            let hit = scripts_hit(cards);
            (hit, hit.is_some_and(|hit| is_exact(exact, hit)))
        }
    };
    if bug_compatible || hit.is_some() && is_right { hit } else { exact_hit(exact) }
}

fn in_order<T: Copy>(cards: [T; 4], order: usize) -> [T; 4] {
    ORDERS[order].map(|place| cards[place])
}

/// The first hit under Python's arithmetic.
fn scripts_hit(cards: &[Card; 4]) -> Option<Hit> {
    let scalars = cards.each_ref().map(Card::scalar);
    if scalars.iter().any(|scalar| matches!(scalar, Scalar::Int(int) if int.abs() > EXACT_IN_FLOATS)) {
        return (0..ORDERS.len())
            .find_map(|order| Some((order, Formula::first_hit(&in_order(scalars, order), None)?)));
    }
    float_hit(scalars.map(Scalar::to_f64), 0..ORDERS.len())
}

fn float_hit(cards: [f64; 4], mut orders: impl Iterator<Item = usize>) -> Option<Hit> {
    orders.find_map(|order| {
        let cards = in_order(cards, order);
        Some((
            order,
            widest(
                #[inline(always)]
                || Formula::first_hit(&cards, None),
            )?,
        ))
    })
}

fn is_exact(cards: [(i64, i64); 4], (order, formula): Hit) -> bool {
    formula
        .value(&in_order(cards, order).map(|(top, bottom)| Number::ratio(top.into(), bottom.into())))
        .is_target()
}

/// The first hit under exact arithmetic.
fn exact_hit(cards: [(i64, i64); 4]) -> Option<Hit> {
    (0..ORDERS.len()).find_map(|order| {
        let residues: [Residue; 4] =
            in_order(cards, order).map(|(top, bottom)| (Wrapping(top), Wrapping(bottom)));
        let next = |rejected| {
            widest(
                #[inline(always)]
                || Formula::first_hit(&residues, rejected),
            )
        };
        std::iter::successors(next(None), |&rejected| next(Some(rejected)))
            .map(|formula| (order, formula))
            .find(|&hit| is_exact(cards, hit))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::read_hand;
    use crate::common::lanes::same_at_every_width;

    fn answer(hand: &str, bug_compatible: bool) -> Option<String> {
        same_at_every_width(|| twentyfour(&read_hand(hand).unwrap(), bug_compatible))
    }

    #[test]
    fn gives_the_scripts_text() {
        assert_eq!(answer("2484", false).unwrap(), "24点结果 = (2+4)*(8-4)");
        assert_eq!(answer("1111", false), None);
    }

    #[test]
    fn mends_what_rounding_broke_unless_told_not_to() {
        assert_eq!(answer("3388", true), None);
        assert_eq!(answer("3388", false).unwrap(), "24点结果 = 8/(3-(8/3))");
        assert!(answer("24 232210719 216195863 1", true).is_some());
        assert_eq!(answer("24 232210719 216195863 1", false), None);
    }
}
