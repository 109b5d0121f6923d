//! The magnitudes that three numbers make, one formula to a lane.
//!
//! Every lane works out all five results of a step and keeps one. That is several times quicker than
//! working out each result once and moving it to its lane.

use std::hint::{black_box, select_unpredictable};

use num_traits::Float;

use crate::common::prefilter::magnitudes::{LANES, Magnitudes};

pub const ROWS: usize = 3;

/// Every magnitude that three numbers make.
pub type Triple<F> = [Magnitudes<F>; ROWS];

/// A formula in each lane: one step joins a pair, and a second step joins the third number. Steps are
/// numbered as in [`Magnitudes::results`], so 0 and 1 are additive and the rest multiplicative.
#[derive(Clone, Copy)]
struct Formulas {
    /// 0, 1 or 2 for the pair `a b`, `a c` or `b c`.
    pairs: [u32; LANES],
    first_steps: [u32; LANES],
    second_steps: [u32; LANES],
}

impl Formulas {
    /// The first steps alone: five for each pair. The sixteenth lane repeats the first.
    const FIRST_STEPS: Self = {
        let mut row = Self { pairs: [0; LANES], first_steps: [0; LANES], second_steps: [0; LANES] };
        let mut lane = 0;
        while lane < 15 {
            (row.pairs[lane], row.first_steps[lane]) = (lane as u32 / 5, lane as u32 % 5);
            lane += 1;
        }
        row
    };

    /// Three numbers have 75 formulas, but many are equal: `(a+b)+c` is `(a+c)+b`. If both steps are
    /// additive or both multiplicative, the pair `a b` makes every value. Without `(b/a)*c`, which is
    /// `c/(a/b)`, that leaves 48.
    const DIFFERENT: [Self; ROWS] = {
        let (mut rows, mut kept, mut formula) = ([Self::FIRST_STEPS; ROWS], 0, 0);
        while formula < 75 {
            let (second, pair, first) = (formula / 15, formula / 5 % 3, formula % 5);
            if (first < 2) != (second < 2) || pair == 0 && (first != 4 || second != 2) {
                let (row, lane) = (&mut rows[kept / LANES], kept % LANES);
                (row.pairs[lane], row.first_steps[lane], row.second_steps[lane]) = (pair, first, second);
                kept += 1;
            }
            formula += 1;
        }
        assert!(kept == ROWS * LANES);
        rows
    };

    /// The result of each lane's first step, and its third number.
    #[inline(always)]
    fn operands<F: Float>(&self, [a, b, c]: [(F, F); 3]) -> (Magnitudes<F>, Magnitudes<F>) {
        let (a, b, c) = (Magnitudes::all(a), Magnitudes::all(b), Magnitudes::all(c));
        let (left, right) = (choose(&[a, a, b], &self.pairs), choose(&[b, c, c], &self.pairs));
        (choose(&left.results(&right), &self.first_steps), choose(&[c, b, a], &self.pairs))
    }
}

/// Each of the fifteen magnitudes of a pair of these numbers, and beside it the number left over.
#[inline(always)]
pub fn pairs_and_thirds<F: Float>(numbers: [(F, F); 3]) -> (Magnitudes<F>, Magnitudes<F>) {
    // If the compiler can see the formulas, it compiles each lane on its own, with no vectors.
    black_box(&Formulas::FIRST_STEPS).operands(numbers)
}

#[inline(always)]
pub fn triple<F: Float>(numbers: [(F, F); 3]) -> Triple<F> {
    let mut rows = [Magnitudes::all(numbers[0]); ROWS];
    for (row, formulas) in rows.iter_mut().zip(black_box(&Formulas::DIFFERENT)) {
        let (pairs, thirds) = formulas.operands(numbers);
        *row = choose(&pairs.results(&thirds), &formulas.second_steps);
    }
    rows
}

/// Takes each lane from the option that `choices` names for that lane.
#[inline(always)]
fn choose<F: Float, const N: usize>(options: &[Magnitudes<F>; N], choices: &[u32; LANES]) -> Magnitudes<F> {
    let mut chosen = options[0];
    for lane in 0..LANES {
        let (mut top, mut bottom) = options[0].get(lane);
        for option in 1..N {
            let (is_chosen, (own_top, own_bottom)) =
                (choices[lane] == option as u32, options[option].get(lane));
            top = select_unpredictable(is_chosen, own_top, top);
            bottom = select_unpredictable(is_chosen, own_bottom, bottom);
        }
        chosen.set(lane, (top, bottom));
    }
    chosen
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_48_formulas_make_all_that_the_75_make() {
        let numbers = [(7.0, 1.0), (31.0, 2.0), (1009.0, 1.0)];
        let values = |rows: &[Magnitudes<f64>]| {
            rows.iter().flat_map(Magnitudes::quotients).map(f64::to_bits).sorted().dedup().collect_vec()
        };
        let (pairs, thirds) = pairs_and_thirds(numbers);
        assert_eq!(values(&triple(numbers)), values(&pairs.results(&thirds)));
        assert_eq!(values(&triple(numbers)).len(), 47);
    }
}
