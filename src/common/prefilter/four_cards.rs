//! Tells quickly whether four cards might reach a target.
//!
//! Take `(1+2+3)*4 = 24`, and undo the last step: `1+2 = 24/4 - 3`. With the target as a fifth
//! number, the equation has a pair on the left, a pair on the right, and one number between them.
//! Every formula of four cards can be rearranged like this, as a tree with five leaves always has two
//! pairs of sibling leaves and one leaf over. So testing all fifteen ways to choose the pairs, with
//! every operation in each place, misses no solution. Each way is called a shape, and gets one SIMD lane.
//!
//! Small whole numbers are compared as [magnitudes](super::magnitudes), and others modulo 2^32.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use super::magnitudes::{LANES, Magnitudes, might_equal};
use crate::common::permutations::ORDERS;
use crate::common::simd::widest;

/// For each shape, five indices: the first pair, the number between, and the second pair. The cards are
/// 0..=3 and the target is 4. The sixteenth lane repeats a shape.
pub const SHAPES: [[usize; 5]; LANES] = {
    let mut shapes = [[0, 1, 4, 2, 3]; LANES];
    let mut lane = 0;
    while lane < 15 {
        let (between, [a, b, c, d]) = (lane / 3, [[1, 2, 3, 4], [1, 3, 2, 4], [1, 4, 2, 3]][lane % 3]);
        shapes[lane] = [(between + a) % 5, (between + b) % 5, between, (between + c) % 5, (between + d) % 5];
        lane += 1;
    }
    shapes
};

/// For each shape, a bit for each of [`ORDERS`] in which a formula of that shape can list its cards. To
/// test an order, seat the cards round a circle, with the target between the last and the first. The two
/// numbers of each pair must then be neighbours.
const ORDERS_OF_SHAPES: [u32; LANES] = {
    let mut masks = [0; LANES];
    let mut slot = 0;
    while slot < LANES * 24 {
        let ([a, b, _, c, d], order) = (SHAPES[slot / 24], ORDERS[slot % 24]);
        let mut seat = [4_usize; 5];
        (seat[order[0]], seat[order[1]], seat[order[2]], seat[order[3]]) = (0, 1, 2, 3);
        if matches!((seat[a].abs_diff(seat[b]), seat[c].abs_diff(seat[d])), (1 | 4, 1 | 4)) {
            masks[slot / 24] |= 1 << (slot % 24);
        }
        slot += 1;
    }
    masks
};

/// For each shape, the two sets of cards that the last step joins. Bit `m` stands for the set with mask `m`.
const OPERANDS_OF_SHAPES: [u32; LANES] = {
    let mut masks = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        let [a, b, _, c, d] = SHAPES[lane];
        let operand = (if c == 4 || d == 4 { 1 << c | 1 << d } else { 1 << a | 1 << b }) & 15;
        masks[lane] = 1 << operand | 1 << (15 - operand);
        lane += 1;
    }
    masks
};

/// A bit for each of [`ORDERS`] in which the cards might make the target, or `None` if the numbers are too
/// large for an `f32` to hold the steps exactly.
#[inline]
pub fn promising_orders(cards: [i64; 4], target: i64) -> Option<u32> {
    promising(cards, target, &ORDERS_OF_SHAPES)
}

/// Like [`promising_orders`], but bit `m` says that the cards of mask `m` might be an operand of the last
/// step.
#[inline]
pub fn promising_operands(cards: [i64; 4], target: i64) -> Option<u32> {
    promising(cards, target, &OPERANDS_OF_SHAPES)
}

#[inline]
fn promising([a, b, c, d]: [i64; 4], target: i64, bits_of_shapes: &[u32; LANES]) -> Option<u32> {
    // |numerator| + |denominator| of a result is at most the product of its operands' sums.
    let height = |number: i64| u128::from(number.unsigned_abs().min(1 << 24)) + 1;
    let card = height(a).max(height(b)).max(height(c).max(height(d)));
    if card * card * card.max(height(target)) > 1 << f32::MANTISSA_DIGITS {
        return None;
    }
    let numbers = [a, b, c, d, target].map(|number| (number as f32).abs());
    Some(widest(
        #[inline(always)]
        || by_magnitudes(numbers, bits_of_shapes),
    ))
}

#[inline(always)]
fn by_magnitudes(numbers: [f32; 5], bits_of_shapes: &[u32; LANES]) -> u32 {
    let mut places = [Magnitudes::all((0.0, 1.0)); 5];
    for place in 0..5 {
        for lane in 0..LANES {
            places[place].tops[lane] = numbers[SHAPES[lane][place]];
        }
    }
    let [a, b, between, c, d] = places;
    let firsts = Magnitudes::all_quotients(&a.results(&b));
    let mut hits = [0; LANES];
    for second in &c.results(&d) {
        for rest in &second.results(&between) {
            let rest = rest.quotients();
            for lane in 0..LANES {
                let meets =
                    |first: usize| u32::from(might_equal(rest[lane], firsts[first][lane])).wrapping_neg();
                hits[lane] |= meets(0) | meets(1) | meets(2) | meets(3) | meets(4);
            }
        }
    }
    (0..LANES).fold(0, |all, lane| all | hits[lane] & bits_of_shapes[lane])
}

/// The same as [`promising_orders`], for numbers of any size.
pub fn promising_orders_of_any_size([a, b, c, d]: [i64; 4], target: i64) -> u32 {
    by_residues([a, b, c, d, target].map(|number| (number, 1)), &ORDERS_OF_SHAPES)
}

/// The six results of one step on two fractions: x+y, x-y, y-x, x*y, x/y and y/x.
#[inline(always)]
fn results<T>(x: (T, T), y: (T, T)) -> [(T, T); 6]
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    let ((a, b), (c, d)) = (x, y);
    let (ad, cb, bd) = (a * d, c * b, b * d);
    [(ad + cb, bd), (ad - cb, bd), (cb - ad, bd), (a * c, bd), (ad, cb), (cb, ad)]
}

/// Compares fractions modulo 2^32. Equal numbers have equal residues, so overflow loses no solution.
fn by_residues(numbers: [(i64, i64); 5], bits_of_shapes: &[u32; LANES]) -> u32 {
    type Residues = [[Wrapping<i32>; LANES]; 2];
    #[inline(always)]
    fn step(x: &Residues, y: &Residues) -> [Residues; 6] {
        let mut made = [*x; 6];
        for lane in 0..LANES {
            let results = results((x[0][lane], x[1][lane]), (y[0][lane], y[1][lane]));
            for step in 0..6 {
                (made[step][0][lane], made[step][1][lane]) = results[step];
            }
        }
        made
    }
    let numbers = numbers.map(|(top, bottom)| (Wrapping(top as i32), Wrapping(bottom as i32)));
    let mut places = [[[Wrapping(0); LANES]; 2]; 5];
    for place in 0..5 {
        for lane in 0..LANES {
            (places[place][0][lane], places[place][1][lane]) = numbers[SHAPES[lane][place]];
        }
    }
    let [a, b, between, c, d] = &places;
    widest(
        #[inline(always)]
        || {
            let (firsts, mut hits) = (step(a, b), [0; LANES]);
            for second in &step(c, d) {
                for [top, bottom] in &step(second, between) {
                    for lane in 0..LANES {
                        let meets = |first: usize| {
                            let [other_top, other_bottom] = &firsts[first];
                            u32::from(top[lane] * other_bottom[lane] == other_top[lane] * bottom[lane])
                                .wrapping_neg()
                        };
                        hits[lane] |= meets(0) | meets(1) | meets(2) | meets(3) | meets(4) | meets(5);
                    }
                }
            }
            (0..LANES).fold(0, |all, lane| all | hits[lane] & bits_of_shapes[lane])
        },
    )
}

/// Whether up to four fractions of any size might reach a target. They are compared modulo a power of two.
#[inline]
pub fn might_reach(cards: &[(i64, i64)], target: (i64, i64)) -> bool {
    type Fraction = (Wrapping<i64>, Wrapping<i64>);
    let among = |(top, bottom): Fraction, others: &[Fraction]| {
        others.iter().any(|other| other.0 * bottom == top * other.1)
    };
    let number = |place: usize| {
        let (top, bottom) = cards.get(place).copied().unwrap_or(target);
        (Wrapping(top), Wrapping(bottom))
    };
    match *cards {
        [_] => among(number(1), &[number(0)]),
        [_, _] => among(number(2), &results(number(0), number(1))),
        [a, b, c, d] => by_residues([a, b, c, d, target], &[1; LANES]) != 0,
        _ => (0..3).any(|last| {
            let needed = results(number(last), number(3));
            results(number((last + 1) % 3), number((last + 2) % 3)).iter().any(|&made| among(made, &needed))
        }),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::common::index::to_usize;
    use crate::common::number::Number;
    use crate::common::operator::Op;
    use crate::common::seed::Draws;
    use crate::common::simd::same_at_every_width;

    fn exact_values(cards: &[i64]) -> Vec<Number> {
        if let [card] = cards {
            return vec![Number::whole(*card)];
        }
        (1..cards.len())
            .flat_map(|cut| {
                itertools::iproduct!(exact_values(&cards[..cut]), Op::ALL, exact_values(&cards[cut..]))
            })
            .filter_map(|(left, op, right)| left.apply(op, &right))
            .collect()
    }

    #[test]
    fn no_order_with_a_solution_is_lost() {
        let mut draws = Draws::new(1);
        let mut checked = 0;
        for size in [3, 13, 255].into_iter().cycle().take(600) {
            let cards = [(); 4].map(|()| draws.below(2 * size + 1) as i64 - size as i64);
            let order = to_usize(draws.below(24));
            for target in
                exact_values(&ORDERS[order].map(|place| cards[place])).iter().filter_map(Number::as_whole)
            {
                assert!(might_reach(&cards.map(|card| (card, 1)), (target, 1)));
                assert!(promising_orders_of_any_size(cards, target) >> order & 1 == 1);
                if let Some(orders) = same_at_every_width(|| promising_orders(cards, target)) {
                    assert!(orders >> order & 1 == 1, "{cards:?} {target}");
                    checked += 1;
                }
            }
        }
        assert!(checked > 10_000);
    }

    #[test]
    fn nearly_all_unsolvable_hands_of_a_deck_are_ruled_out() {
        let hands = (1..=13).combinations_with_replacement(4);
        let passed =
            hands.filter(|hand| promising_orders([hand[0], hand[1], hand[2], hand[3]], 24) != Some(0));
        // 1,362 of the 1,820 are solvable.
        assert!((1362..1410).contains(&passed.count()));
    }
}
