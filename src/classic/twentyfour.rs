//! The first formula that makes 24, in the script's order.

use std::num::Wrapping;

use super::arithmetic::{Arithmetic, Residue, TARGET};
use super::card::Card;
use super::formula::Formula;
use super::scalar::Scalar;
use crate::common::lanes::widest;
use crate::common::number::Number;
use crate::common::sieve::{ORDERS, promising_orders};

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

/// A bit for each of [`ORDERS`].
const EVERY_ORDER: u32 = (1 << ORDERS.len()) - 1;

fn search(cards: &[Card; 4], bug_compatible: bool) -> Option<Hit> {
    let [Some(a), Some(b), Some(c), Some(d)] = cards.each_ref().map(Card::exact) else {
        return scripts_hit(cards);
    };
    let exact = [a, b, c, d];
    let ints = exact.iter().all(|&(_, bottom)| bottom == 1).then(|| exact.map(|(top, _)| top));
    // With cards small enough for the sieve, a wrong value is at least 2^-24 from 24, far more than
    // rounding can bridge. So every hit in floats is exact, and lies in a promising order.
    if let Some((ints, orders)) = ints.and_then(|ints| Some((ints, promising_orders(ints, TARGET)?))) {
        let hit = float_hit(ints.map(|int| int as f64), orders);
        return if bug_compatible || hit.is_some() { hit } else { exact_hit(exact, orders) };
    }
    let hit = scripts_hit(cards);
    if bug_compatible || hit.is_some_and(|hit| is_exact(exact, hit)) {
        hit
    } else {
        exact_hit(exact, EVERY_ORDER)
    }
}

/// The first of `orders` in which `search` finds a formula.
#[inline(always)]
fn first_in(mut orders: u32, search: impl Fn(usize) -> Option<Formula>) -> Option<Hit> {
    while orders != 0 {
        let order = orders.trailing_zeros() as usize;
        if let Some(formula) = search(order) {
            return Some((order, formula));
        }
        orders &= orders - 1;
    }
    None
}

fn in_order<T: Copy>(cards: [T; 4], order: usize) -> [T; 4] {
    ORDERS[order].map(|place| cards[place])
}

/// The first hit under Python's arithmetic.
fn scripts_hit(cards: &[Card; 4]) -> Option<Hit> {
    let scalars = cards.each_ref().map(Card::scalar);
    if scalars.iter().any(|scalar| matches!(scalar, Scalar::Int(int) if int.abs() > EXACT_IN_FLOATS)) {
        return first_in(EVERY_ORDER, |order| Formula::first_hit(&in_order(scalars, order), None));
    }
    float_hit(scalars.map(Scalar::to_f64), EVERY_ORDER)
}

fn float_hit(cards: [f64; 4], orders: u32) -> Option<Hit> {
    first_in(orders, |order| {
        let cards = in_order(cards, order);
        widest(
            #[inline(always)]
            || Formula::first_hit(&cards, None),
        )
    })
}

fn is_exact(cards: [(i64, i64); 4], (order, formula): Hit) -> bool {
    formula
        .value(&in_order(cards, order).map(|(top, bottom)| Number::ratio(top.into(), bottom.into())))
        .is_target()
}

/// The first hit under exact arithmetic.
fn exact_hit(cards: [(i64, i64); 4], orders: u32) -> Option<Hit> {
    first_in(orders, |order| {
        let residues: [Residue; 4] =
            in_order(cards, order).map(|(top, bottom)| (Wrapping(top), Wrapping(bottom)));
        let next = |rejected| {
            widest(
                #[inline(always)]
                || Formula::first_hit(&residues, rejected),
            )
        };
        std::iter::successors(next(None), |&rejected| next(Some(rejected)))
            .find(|&formula| is_exact(cards, (order, formula)))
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
