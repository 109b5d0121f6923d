//! Arithmetic on rows of numbers, with one number for each kind of hand.

use itertools::izip;

/// Regret matching: drops the negative entries of `rows`, and scales each column to add up to 1. `sums` has
/// room for one row.
#[inline(always)]
pub fn proportions(rows: &[f32], shares: &mut [f32], sums: &mut [f32]) {
    // The floor makes a column with no positive entry uniform, and avoids subnormal floats, which are slow.
    const FLOOR: f32 = 1e-20;
    sums.fill(0.0);
    for row in rows.chunks_exact(sums.len()) {
        sums.iter_mut()
            .zip(row)
            .for_each(|(sum, &number)| *sum += if number > FLOOR { number } else { FLOOR });
    }
    sums.iter_mut().for_each(|sum| *sum = 1.0 / *sum);
    for (shares, row) in shares.chunks_exact_mut(sums.len()).zip(rows.chunks_exact(sums.len())) {
        for (share, &number, scale) in izip!(shares, row, &*sums) {
            *share =
                if number > FLOOR || *scale > 1e17 { flush_to_zero(number.max(FLOOR) * scale) } else { 0.0 };
        }
    }
}

#[inline(always)]
pub fn flush_to_zero(chance: f32) -> f32 {
    if chance < 1e-12 { 0.0 } else { chance }
}

/// Tests a stretch at a time, as a loop that may stop at any number is not vectorised. It starts with the best
/// hands, which are the likeliest to play on.
#[inline(always)]
pub fn is_all_zero(chances: &[f32]) -> bool {
    for stretch in chances.rchunks(128) {
        if stretch.iter().fold(0, |bits, chance| bits | chance.to_bits()) != 0 {
            return false;
        }
    }
    true
}

/// In each column of `totals` that has no weight, chooses the move with the highest of the `gains`.
pub fn give_best_moves(totals: &mut [f32], gains: &[f32], width: usize) {
    for column in 0..width {
        let places = (column..totals.len()).step_by(width);
        if places.clone().all(|at| totals[at] == 0.0)
            && let Some(best) = places.rev().max_by(|&one, &other| gains[one].total_cmp(&gains[other]))
        {
            totals[best] = 1.0;
        }
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], numbers: &[f32], scale: f32) {
    sums.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += number * scale);
}

/// The dot product, in eight running sums so that the compiler can vectorise it.
#[inline(always)]
pub fn dot(first: &[f32], second: &[f32]) -> f32 {
    let ((firsts, first_rest), (seconds, second_rest), mut sums) =
        (first.as_chunks::<8>(), second.as_chunks::<8>(), [0.0; 8]);
    for (first, second) in firsts.iter().zip(seconds) {
        for lane in 0..8 {
            sums[lane] += first[lane] * second[lane];
        }
    }
    sums.into_iter().chain(first_rest.iter().zip(second_rest).map(|(a, b)| a * b)).sum()
}
