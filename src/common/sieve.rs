//! Tells which orders of four small whole numbers might reach a target, in vector lanes.
//!
//! The sieve loses nothing. Every numerator and denominator below is a whole number under 2^24,
//! which an `f32` holds exactly, and division rounds correctly. So two equal fractions give the
//! very same float, however they are written. Unequal ones may too, and so may
//! a formula that divides by zero: a hit must be confirmed.

use super::lanes::widest;
use super::operator::Op;

/// The 24 orders of four cards, as `itertools.permutations` lists them.
pub const ORDERS: [[usize; 4]; 24] = {
    let mut orders = [[0; 4]; 24];
    let (mut digits, mut found) = (0, 0);
    while digits < 256 {
        let order = [digits >> 6, digits >> 4 & 3, digits >> 2 & 3, digits & 3];
        if 1 << order[0] | 1 << order[1] | 1 << order[2] | 1 << order[3] == 15 {
            orders[found] = order;
            found += 1;
        }
        digits += 1;
    }
    orders
};

const LANES: usize = 16;

/// For each batch of orders and each place in the expression, the card that each lane has there.
/// Lanes past the last order repeat it.
const PLACES: [[[u32; LANES]; 4]; 2] = {
    let mut places = [[[0; LANES]; 4]; 2];
    let mut slot = 0;
    while slot < 2 * LANES * 4 {
        let (order, place) = (slot / 4, slot % 4);
        places[order / LANES][place][order % LANES] =
            ORDERS[if order < 24 { order } else { 23 }][place] as u32;
        slot += 1;
    }
    places
};

pub struct Sieve {
    cards: [f32; 4],
    target: f32,
}

impl Sieve {
    /// `None` for numbers too large to be exact, and for a target of 0, which 0 times anything reaches.
    #[inline]
    pub fn new(cards: [i64; 4], target: i64) -> Option<Self> {
        // |numerator| + |denominator| of a result is at most the product of its operands' sums.
        let height = |number: i64| u128::from(number.unsigned_abs().min(1 << 24)) + 1;
        let card = cards.into_iter().map(height).max()?;
        (target != 0 && card * card * card.max(height(target)) <= 1 << 24)
            .then(|| Self { cards: cards.map(|card| card as f32), target: target as f32 })
    }

    /// The indices into [`ORDERS`] that might hold a solution, ascending and worked out lazily.
    #[inline]
    pub fn orders(&self) -> impl Iterator<Item = usize> {
        let (mut batches, mut hits) = (0, 0_u32);
        std::iter::from_fn(move || {
            while hits == 0 {
                hits = (self.sift(PLACES.get(batches)?) << (batches * LANES)) & ((1 << ORDERS.len()) - 1);
                batches += 1;
            }
            let order = hits.trailing_zeros() as usize;
            hits &= hits - 1;
            Some(order)
        })
    }

    fn sift(&self, places: &[[u32; LANES]; 4]) -> u32 {
        let ([a, b, c, d], target) = (self.cards, self.target);
        widest(
            #[inline(always)]
            || {
                let mut hits = 0;
                for lane in 0..LANES {
                    let card = |place: usize| {
                        let index = places[place][lane];
                        let (low, high) = if index & 1 == 0 { (a, c) } else { (b, d) };
                        (if index & 2 == 0 { low } else { high }, 1.0)
                    };
                    hits |= u32::from(might_reach(card(0), card(1), card(2), card(3), (target, 1.0))) << lane;
                }
                hits
            },
        )
    }
}

type Fraction = (f32, f32);
/// Values to compare with. Written out, never looped over, so that the loop over lanes is the
/// innermost one and the compiler vectorises it.
type Four = [f32; 4];

#[inline(always)]
fn might_reach(a: Fraction, b: Fraction, c: Fraction, d: Fraction, target: Fraction) -> bool {
    let (ab, bc, cd) = (results(a, b), results(b, c), results(c, d));
    let (before_d, after_a) = (left_operands(d, target), right_operands(a, target));
    let pairs = values(ab);
    macro_rules! for_inner_operator {
        ($($op:literal)*) => { $(
            (meet(values(results(ab[$op], c)), before_d)
                | meet(values(results(a, bc[$op])), before_d)
                | meet(values(results(bc[$op], d)), after_a)
                | meet(values(results(b, cd[$op])), after_a)
                | meet(pairs, left_operands(cd[$op], target)))
        )|* };
    }
    for_inner_operator!(0 1 2 3)
}

#[inline(always)]
fn results(x: Fraction, y: Fraction) -> [Fraction; 4] {
    [
        Op::Add.on_fractions(x, y),
        Op::Sub.on_fractions(x, y),
        Op::Mul.on_fractions(x, y),
        Op::Div.on_fractions(x, y),
    ]
}

#[inline(always)]
fn values([a, b, c, d]: [Fraction; 4]) -> Four {
    [a.0 / a.1, b.0 / b.1, c.0 / c.1, d.0 / d.1]
}

/// Each `x` for which some `x op right` is the target.
#[inline(always)]
fn left_operands(right: Fraction, target: Fraction) -> Four {
    values(results(target, right))
}

/// Each `x` for which some `left op x` is the target.
#[inline(always)]
fn right_operands(left: Fraction, target: Fraction) -> Four {
    let ([_, minus, _, over], [_, from, _, into]) = (results(target, left), results(left, target));
    values([minus, over, from, into])
}

#[inline(always)]
fn meet(made: Four, needed: Four) -> bool {
    #[inline(always)]
    fn among(value: f32, [a, b, c, d]: Four) -> bool {
        (value == a) | (value == b) | (value == c) | (value == d)
    }
    among(made[0], needed) | among(made[1], needed) | among(made[2], needed) | among(made[3], needed)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::common::lanes::same_at_every_width;
    use crate::common::number::Number;
    use crate::common::seed::Draws;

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
    fn orders_are_those_of_itertools() {
        assert!((0..4).permutations(4).eq(ORDERS.map(Vec::from)));
    }

    #[test]
    fn no_order_with_a_solution_is_lost() {
        let mut draws = Draws::new(1);
        let mut checked = 0;
        for size in [3, 13, 255].into_iter().cycle().take(600) {
            let cards = [(); 4].map(|()| draws.below(2 * size + 1) as i64 - size as i64);
            let order = draws.below(24) as usize;
            for target in
                exact_values(&ORDERS[order].map(|place| cards[place])).iter().filter_map(Number::as_whole)
            {
                if let Some(sieve) = Sieve::new(cards, target) {
                    assert!(
                        same_at_every_width(|| sieve.orders().collect_vec()).contains(&order),
                        "{cards:?} {target}"
                    );
                    checked += 1;
                }
            }
        }
        assert!(checked > 10_000);
    }

    #[test]
    fn nearly_all_unsolvable_hands_of_a_deck_are_sifted_out() {
        let hands = (1..=13).combinations_with_replacement(4);
        let passed = hands.filter(|hand| {
            Sieve::new([hand[0], hand[1], hand[2], hand[3]], 24).unwrap().orders().next().is_some()
        });
        // 1,362 of the 1,820 are solvable.
        assert!((1362..1410).contains(&passed.count()));
    }
}
