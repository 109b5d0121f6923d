//! Finds the first formula that makes the target, in the script's order.
//!
//! The script works in Python's ints and floats, so rounding can make it miss a solution (`3 3 8 8`) or
//! accept a wrong formula. In both cases the first exact solution, if any, is returned instead, unless
//! `bug_compatible` is set or a card is a float.

use std::num::Wrapping;

use super::arithmetic::{Approximate, Arithmetic, Residue};
use super::card::Card;
use super::formula::Formula;
use super::scalar::Scalar;
use super::target::{Target, TwentyFour};
use crate::common::number::Number;
use crate::common::permutations::ORDERS;
use crate::common::prefilter::four_cards::{might_reach, promising_orders, promising_orders_of_any_size};
use crate::common::simd::widest;

/// A formula, and the index into [`ORDERS`] of the order in which it takes the cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hit {
    pub order: usize,
    pub formula: Formula,
}

/// A bit for each of [`ORDERS`].
const EVERY_ORDER: u32 = (1 << ORDERS.len()) - 1;

/// With ints up to this size, a product of three is exact in a float. A product of four may be rounded, but
/// is then larger than any target.
const EXACT_IN_FLOATS: i128 = 1 << 17;

/// With ints up to this size, every formula that gives 24 in floats is exactly 24. A value near 24 has a
/// denominator of at most 2^25, so a wrong value is at least 2^-25 from 24, and rounding moves it by under
/// 2^-26.
const NO_FALSE_HITS: i64 = 1 << 12;

/// The first way to make 24 of four ints.
pub fn hit_of_ints(ints: [i64; 4], bug_compatible: bool) -> Option<Hit> {
    let may_hit_falsely = ints.iter().any(|int| int.abs() > NO_FALSE_HITS);
    if bug_compatible && may_hit_falsely {
        return scripts_hit_of_ints(ints, different_orders(ints));
    }
    let (exact, orders) = (ints.map(|int| (int, 1)), different_orders(ints));
    let promising = orders & orders_for_24(ints);
    if !may_hit_falsely {
        let hit = float_hit(ints.map(|int| int as f64), TwentyFour, promising);
        return if bug_compatible || hit.is_some() {
            hit
        } else {
            exact_hit::<true>(exact, TwentyFour, promising)
        };
    }
    let first = exact_hit::<true>(exact, TwentyFour, promising)?;
    // If the script accepts the first exact formula, then whatever it accepts earlier is a rounding error.
    if script_accepts(ints, first) {
        return Some(first);
    }
    scripts_hit_of_ints(ints, orders).filter(|&hit| is_exact(exact, TwentyFour, hit)).or(Some(first))
}

/// The first hit of any cards and target, without the shortcuts that hold only for ints and 24.
pub fn hit_of_any_cards(cards: &[Card; 4], target: impl Target, bug_compatible: bool) -> Option<Hit> {
    let scalars = cards.each_ref().map(Card::scalar);
    let scripts_hit = || {
        if scalars.iter().any(|scalar| matches!(scalar, Scalar::Int(int) if int.abs() > EXACT_IN_FLOATS)) {
            first_in(EVERY_ORDER, |order| Formula::first_hit(in_order(scalars, order), target, None))
        } else {
            float_hit(scalars.map(Scalar::to_f64), target, EVERY_ORDER)
        }
    };
    let (exact, orders) = match cards.each_ref().map(Card::exact) {
        _ if bug_compatible => return scripts_hit(),
        [Some((a, 1)), Some((b, 1)), Some((c, 1)), Some((d, 1))] => {
            let ints = [a, b, c, d];
            (ints.map(|int| (int, 1)), different_orders(ints) & candidate_orders(ints, target.value()))
        }
        [Some(a), Some(b), Some(c), Some(d)] => ([a, b, c, d], EVERY_ORDER),
        _ => return scripts_hit(),
    };
    if orders == 0 {
        return None;
    }
    scripts_hit()
        .filter(|&hit| is_exact(exact, target, hit))
        .or_else(|| exact_hit::<false>(exact, target, orders))
}

/// The orders in which the ints might make 24 exactly.
#[inline(always)]
pub fn orders_for_24(ints: [i64; 4]) -> u32 {
    if ints.contains(&0) && !might_reach_with_zero(ints) { 0 } else { candidate_orders(ints, 24) }
}

/// The script's first formula for small ints in just this order.
pub fn formula_in_order(ints: [u8; 4]) -> Option<Formula> {
    first_in_floats(ints.map(f64::from), TwentyFour)
}

/// The orders in which the ints might make the target exactly.
#[inline(always)]
fn candidate_orders(ints: [i64; 4], target: i64) -> u32 {
    promising_orders(ints, target).unwrap_or_else(|| promising_orders_of_any_size(ints, target))
}

/// A bit for each of [`ORDERS`], except those that repeat an earlier order because two cards are equal.
fn different_orders(ints: [i64; 4]) -> u32 {
    /// For cards `i < j`, the orders in which `j` comes first.
    const SWAPPED: [[u32; 4]; 4] = {
        let (mut swapped, mut at) = ([[0; 4]; 4], 0);
        while at < 16 * ORDERS.len() {
            let (order, earlier, later) = (at / 16, at / 4 % 4, at % 4);
            if earlier < later {
                swapped[ORDERS[order][later]][ORDERS[order][earlier]] |= 1 << order;
            }
            at += 1;
        }
        swapped
    };
    let repeats = |(i, j): (usize, usize)| if ints[i] == ints[j] { SWAPPED[i][j] } else { 0 };
    [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
        .into_iter()
        .fold(EVERY_ORDER, |kept, pair| kept & !repeats(pair))
}

/// Whether a hand with a zero might make 24. The four-card filters pass nearly every such hand.
///
/// A zero is either added or subtracted, which at most changes a sign, or it turns a product into zero. So
/// some of the other cards must make 24 by themselves, ignoring signs.
fn might_reach_with_zero(ints: [i64; 4]) -> bool {
    let mut magnitudes = ints.map(|int| (int.abs(), 1));
    magnitudes.sort_unstable();
    let [_, a, b, c] = magnitudes;
    let parts: [&[_]; 7] = [&[a], &[b], &[c], &[a, b], &[a, c], &[b, c], &[a, b, c]];
    parts.into_iter().any(|part| part[0].0 != 0 && might_reach(part, (24, 1)))
}

/// The first of `orders` in which `search` finds a formula.
#[inline(always)]
fn first_in(mut orders: u32, search: impl Fn(usize) -> Option<Formula>) -> Option<Hit> {
    while orders != 0 {
        let order = orders.trailing_zeros() as usize;
        if let Some(formula) = search(order) {
            return Some(Hit { order, formula });
        }
        orders &= orders - 1;
    }
    None
}

fn in_order<T: Copy>(cards: [T; 4], order: usize) -> [T; 4] {
    ORDERS[order].map(|place| cards[place])
}

/// The first formula that makes the target in the arithmetic of `cards`, and that `confirm` accepts.
#[inline(always)]
fn first_confirmed<T: Arithmetic + Copy>(
    cards: [T; 4],
    target: impl Target,
    confirm: impl Fn(Formula) -> bool,
) -> Option<Formula> {
    let mut rejected = None;
    loop {
        let formula = widest(
            #[inline(always)]
            || Formula::first_hit(cards, target, rejected),
        )?;
        if confirm(formula) {
            return Some(formula);
        }
        rejected = Some(formula);
    }
}

fn float_hit(cards: [f64; 4], target: impl Target, orders: u32) -> Option<Hit> {
    first_in(orders, |order| first_in_floats(in_order(cards, order), target))
}

fn first_in_floats(cards: [f64; 4], target: impl Target) -> Option<Formula> {
    widest(
        #[inline(always)]
        || Formula::first_hit(cards, target, None),
    )
}

/// The first hit under Python's arithmetic.
///
/// Pure floats differ from Python only where a product of ints passes 2^53. The rounding moves a result
/// near 24 by under 2^-20, which [`Approximate`] allows for, unless two such products cancel. So `a*b+c*d`
/// and `a*b-c*d` are always tried as well.
fn scripts_hit_of_ints(ints: [i64; 4], orders: u32) -> Option<Hit> {
    if ints.iter().all(|&int| i128::from(int.abs()) <= EXACT_IN_FLOATS) {
        return float_hit(ints.map(|int| int as f64), TwentyFour, orders);
    }
    first_in(orders, |order| {
        let confirm = |formula| script_accepts(ints, Hit { order, formula });
        let near =
            first_confirmed(in_order(ints, order).map(|int| Approximate(int as f64)), TwentyFour, confirm);
        Formula::OF_TWO_PRODUCTS.into_iter().filter(|&formula| confirm(formula)).chain(near).min()
    })
}

fn script_accepts(ints: [i64; 4], Hit { order, formula }: Hit) -> bool {
    formula.value(&in_order(ints, order).map(|int| Scalar::Int(int.into()))).is_target(TwentyFour)
}

fn is_exact(cards: [(i64, i64); 4], target: impl Target, Hit { order, formula }: Hit) -> bool {
    formula
        .value(&in_order(cards, order).map(|(top, bottom)| Number::ratio(top.into(), bottom.into())))
        .is_target(target)
}

/// The first hit under exact arithmetic.
fn exact_hit<const SMALL_DENOMINATOR: bool>(
    cards: [(i64, i64); 4],
    target: impl Target,
    orders: u32,
) -> Option<Hit> {
    first_in(orders, |order| {
        let residues = in_order(cards, order)
            .map(|(top, bottom)| Residue::<SMALL_DENOMINATOR>((Wrapping(top), Wrapping(bottom))));
        first_confirmed(residues, target, |formula| is_exact(cards, target, Hit { order, formula }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::index::to_usize;
    use crate::common::seed::Draws;
    use crate::common::simd::same_at_every_width;

    /// The hits with `bug_compatible` on and off, found by trying every formula in every order.
    fn by_trying_all(ints: [i64; 4]) -> [Option<Hit>; 2] {
        let all =
            || itertools::iproduct!(0..24, Formula::all()).map(|(order, formula)| Hit { order, formula });
        let is_exact = |&hit: &Hit| is_exact(ints.map(|int| (int, 1)), TwentyFour, hit);
        let scripts = all().find(|&hit| script_accepts(ints, hit));
        [scripts, scripts.filter(is_exact).or_else(|| all().find(is_exact))]
    }

    #[test]
    fn the_shortcuts_find_what_trying_every_formula_finds() {
        let (mut draws, mut solved, mut corrected) = (Draws::new(3), 0, 0);
        for most in [13, 170, 4000, 100_000, 40_000_000, 999_999_000].into_iter().cycle().take(250) {
            let [a, b, c] = [(); 3].map(|()| draws.below(most) as i64 + 1);
            let small = draws.below(13) as i64 + 1;
            let kinds = [
                [a, b, c, small],
                [0, a, b, -small],
                [0, 0, a, a + 24],
                [a, a, b, b],
                [24, a, b, 1],
                [a, a + 2, b, b - 12],
                [a + 4, a + 6, a, a + 10],
                [a, 24 * (a % 40_000_000), 49, 49],
                [1 << 29, 1 << 29, 3 << 26, 1 << 23],
                [3, 3, 8, 8],
            ];
            let ints = in_order(kinds[to_usize(draws.below(10))], to_usize(draws.below(24)));
            let found = same_at_every_width(|| [true, false].map(|as_script| hit_of_ints(ints, as_script)));
            assert_eq!(found, by_trying_all(ints), "{ints:?}");
            solved += usize::from(found[1].is_some());
            corrected += usize::from(found[0] != found[1]);
        }
        assert!((50..200).contains(&solved) && corrected > 10, "{solved} {corrected}");
    }
}
