//! Hands told apart only by their strength, and dealt as if the two players' cards could be the same.

use super::classes::Classes;
use super::hands::HandKinds;

pub struct Buckets {
    /// The bucket of each suit class.
    pub of_class: Vec<u16>,
    weights: Vec<f32>,
    against_any: Vec<f32>,
}

impl Buckets {
    /// Up to `most` buckets. They get narrower towards the best hands, on which the large pots turn: the n-th
    /// from the top ends where (n / most)^2 of all hands are better. Saved strategies depend on this.
    pub fn new(classes: &Classes, most: usize) -> Self {
        let (mut of_class, mut weights, mut last) = (Vec::new(), Vec::new(), None);
        for (better, &weight) in classes.better_hands().zip(classes.weights()) {
            let rank = Some((better * most * most / classes.hand_count).isqrt());
            weights.extend((std::mem::replace(&mut last, rank) != rank).then_some(0.0));
            of_class.push(weights.len() as u16 - 1);
            *weights.last_mut().expect("one was just pushed") += weight;
        }
        let buckets = Self { of_class, weights, against_any: Vec::new() };
        Self { against_any: buckets.odds_against_all(), ..buckets }
    }
}

impl HandKinds for Buckets {
    fn weights(&self) -> &[f32] {
        &self.weights
    }

    fn against_any(&self) -> &[f32] {
        &self.against_any
    }

    #[inline(always)]
    fn odds(&self, ranges: &[f32], odds: &mut [f32], _: &mut [f32]) {
        let count = self.count();
        for (range, odds) in ranges.chunks_exact(count).zip(odds.chunks_exact_mut(3 * count)) {
            let ((below, rest), mut sum) = (odds.split_at_mut(count), 0.0);
            // Two hands of one bucket seldom tie: each is the better one half the time.
            for ((below, chance), weight) in below.iter_mut().zip(range).zip(&self.weights) {
                *below = sum + 0.5 * chance * weight;
                sum += chance * weight;
            }
            rest[..count].copy_from_slice(below);
            rest[count..].fill(sum);
        }
    }
}
