//! Remembers the work on hands whose cards are all in 0..=13.
//!
//! The script tries 1 2 3 4 and 4 3 2 1 in the same 24 orders, so what one order yields serves both.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::formula::{Formula, RESULT_IS};
use super::search::{Hit, formula_in_order, hit_of_ints, orders_for_24};
use crate::common::permutations::ORDERS;

const VALUES: usize = 14;

/// For each hand, with `bug_compatible` off and on: [`UNSEEN`], [`NO_HIT`] or a packed hit.
///
/// An entry is one atomic word and takes no lock, so a forked child never sees a half-written entry.
/// Threads that race to fill an entry write the same value.
static HITS: [[AtomicU16; VALUES.pow(4)]; 2] =
    [const { [const { AtomicU16::new(UNSEEN) }; VALUES.pow(4)] }; 2];
/// For four cards in just one order: [`UNSEEN`], [`NO_HIT`], [`UNTRIED`], [`NO_HIT_IN_FLOATS`], or the
/// number of the script's first formula plus [`Formula::COUNT`].
///
/// Here [`NO_HIT`] means that the order has no exact solution. Threads that race may write different values,
/// but each is true, and at worst an order is searched again.
static ORDERS_TRIED: [AtomicU16; VALUES.pow(4)] = [const { AtomicU16::new(UNSEEN) }; VALUES.pow(4)];
const UNSEEN: u16 = 0;
const NO_HIT: u16 = 1;
/// The filter has passed the order.
const UNTRIED: u16 = 2;
/// Rounding may hide a solution.
const NO_HIT_IN_FLOATS: u16 = 3;

/// For each card and each of [`ORDERS`], what the card is multiplied by in the index of that order.
const WEIGHTS: [[u16; ORDERS.len()]; 4] = {
    let (mut weights, mut at) = ([[0; ORDERS.len()]; 4], 0);
    while at < 4 * ORDERS.len() {
        weights[ORDERS[at / 4][at % 4]][at / 4] = VALUES.pow(at as u32 % 4) as u16;
        at += 1;
    }
    weights
};

#[derive(Debug, Clone, Copy)]
pub struct SmallHand([u8; 4]);

/// Room for the longest answer, and for the padding that [`SmallHand::answer`] writes past its end.
pub type AnswerBuffer = [u8; 32];

impl SmallHand {
    #[inline]
    pub fn new(ints: [i64; 4]) -> Option<Self> {
        ints.iter().all(|&int| (0..VALUES as i64).contains(&int)).then(|| Self(ints.map(|int| int as u8)))
    }

    #[inline]
    pub(super) fn hit(self, bug_compatible: bool) -> Option<Hit> {
        let index = self.0.iter().fold(0, |index, &card| index * VALUES + usize::from(card));
        let entry = &HITS[usize::from(bug_compatible)][index];
        match entry.load(Relaxed) {
            UNSEEN => {
                let hit = self.search(bug_compatible);
                let pack = |hit: Hit| (hit.order as u16 + 1) * Formula::COUNT + hit.formula.number();
                entry.store(hit.map_or(NO_HIT, pack), Relaxed);
                hit
            }
            NO_HIT => None,
            packed => Some(Hit {
                order: usize::from(packed / Formula::COUNT - 1),
                formula: Formula::numbered(packed % Formula::COUNT),
            }),
        }
    }

    #[inline(never)]
    fn search(self, bug_compatible: bool) -> Option<Hit> {
        let mut indices = [0; ORDERS.len()];
        for (card, weights) in self.0.into_iter().zip(&WEIGHTS) {
            (0..ORDERS.len()).for_each(|order| indices[order] += u16::from(card) * weights[order]);
        }
        let entry = |order: usize| &ORDERS_TRIED[usize::from(indices[order])];
        let note_promising = |orders: u32| {
            (0..ORDERS.len()).for_each(|order| {
                entry(order).store(if orders >> order & 1 == 1 { UNTRIED } else { NO_HIT }, Relaxed)
            });
        };
        if entry(0).load(Relaxed) == UNSEEN {
            note_promising(orders_for_24(self.0.map(i64::from)));
        }
        let mut is_in_doubt = false;
        for order in 0..ORDERS.len() {
            let mut known = entry(order).load(Relaxed);
            if matches!(known, UNSEEN | UNTRIED) {
                let found = formula_in_order(ORDERS[order].map(|place| self.0[place]));
                known = found.map_or(NO_HIT_IN_FLOATS, |formula| Formula::COUNT + formula.number());
                entry(order).store(known, Relaxed);
            }
            if known >= Formula::COUNT {
                return Some(Hit { order, formula: Formula::numbered(known) });
            }
            is_in_doubt |= known == NO_HIT_IN_FLOATS;
        }
        if bug_compatible || !is_in_doubt {
            return None;
        }
        hit_of_ints(self.0.map(i64::from), false).or_else(|| {
            // The filter was wrong about all the orders that it passed.
            note_promising(0);
            None
        })
    }

    /// What [`twentyfour`](super::twentyfour) returns, as UTF-8 in `buffer`.
    #[inline]
    pub fn answer(self, bug_compatible: bool, buffer: &mut AnswerBuffer) -> Option<&[u8]> {
        let Hit { order, formula } = self.hit(bug_compatible)?;
        let mut end = 2 + RESULT_IS.len();
        buffer[..2].copy_from_slice(b"24");
        buffer[2..end].copy_from_slice(RESULT_IS.as_bytes());
        // Always copy two bytes, and skip the zeros: branches on a random formula would be mispredicted.
        let digits = ORDERS[order].map(|place| match self.0[place] {
            ones @ ..10 => [b'0' + ones, 0],
            card => [b'1', b'0' + card - 10],
        });
        for [first, second] in formula.marks(digits, |sign| [sign, 0]) {
            buffer[end..end + 2].copy_from_slice(&[first, second]);
            end += usize::from(first != 0) + usize::from(second != 0);
        }
        Some(&buffer[..end])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remembered_orders_give_what_a_fresh_search_gives() {
        // A stride that is prime to the count meets every hand, in no helpful order.
        for index in (0..VALUES.pow(4)).map(|step| step * 7919 % VALUES.pow(4)) {
            let ints = [0, 1, 2, 3].map(|place| (index / VALUES.pow(place) % VALUES) as i64);
            for as_script in [index % 2 == 0, index % 2 == 1] {
                assert_eq!(SmallHand::new(ints).unwrap().hit(as_script), hit_of_ints(ints, as_script));
            }
        }
    }
}
