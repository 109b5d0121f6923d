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
        widest(
            #[inline(always)]
            || {
                let mut cards = [Lanes([0.0; LANES]); 4];
                for (lanes, indices) in cards.iter_mut().zip(places) {
                    for (lane, index) in lanes.0.iter_mut().zip(indices) {
                        let [a, b, c, d] = self.cards;
                        let (low, high) = if index & 1 == 0 { (a, c) } else { (b, d) };
                        *lane = if index & 2 == 0 { low } else { high };
                    }
                }
                might_reach(cards, Lanes([self.target; LANES]))
            },
        )
    }
}

/// One number for each order. Spelled lane by lane, as the compiler will not vectorise one loop
/// over orders with this much in its body.
#[derive(Clone, Copy)]
struct Lanes([f32; LANES]);

macro_rules! lane_by_lane {
    ($($name:ident $method:ident),*) => { $(
        impl std::ops::$name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = self.0[lane].$method(other.0[lane]);
                }
                self
            }
        }
    )* };
}
lane_by_lane!(Add add, Sub sub, Mul mul, Div div);

type Fraction = (Lanes, Lanes);

/// A bit for each lane in which some formula might come to the target.
#[inline(always)]
fn might_reach([a, b, c, d]: [Lanes; 4], target: Lanes) -> u32 {
    let one = Lanes([1.0; LANES]);
    let (a, b, c, d, target) = ((a, one), (b, one), (c, one), (d, one), (target, one));
    let (ab, bc, cd) = (results(a, b), results(b, c), results(c, d));
    // The last step is undone on the target: 4 + 16 values then meet in place of 64.
    let (before_d, after_a) = (values(results(target, d)), right_operands(a, target));
    let pairs = values(ab);
    let mut hits = [0; LANES];
    for inner in 0..4 {
        meet(&mut hits, values(results(ab[inner], c)), before_d);
        meet(&mut hits, values(results(a, bc[inner])), before_d);
        meet(&mut hits, values(results(bc[inner], d)), after_a);
        meet(&mut hits, values(results(b, cd[inner])), after_a);
        meet(&mut hits, pairs, values(results(target, cd[inner])));
    }
    hits.into_iter().fold(0, |all, hit| all | hit)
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
fn values([a, b, c, d]: [Fraction; 4]) -> [Lanes; 4] {
    [a.0 / a.1, b.0 / b.1, c.0 / c.1, d.0 / d.1]
}

/// Each `x` for which some `left op x` is the target.
#[inline(always)]
fn right_operands(left: Fraction, target: Fraction) -> [Lanes; 4] {
    let ([_, minus, _, over], [_, from, _, into]) = (results(target, left), results(left, target));
    values([minus, over, from, into])
}

#[inline(always)]
fn meet(hits: &mut [u32; LANES], made: [Lanes; 4], [a, b, c, d]: [Lanes; 4]) {
    for made in made {
        for (lane, hit) in hits.iter_mut().enumerate() {
            let value = made.0[lane];
            let met =
                (value == a.0[lane]) | (value == b.0[lane]) | (value == c.0[lane]) | (value == d.0[lane]);
            *hit = if met { 1 << lane } else { *hit };
        }
    }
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
