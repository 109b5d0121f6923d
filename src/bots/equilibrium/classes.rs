//! The suit classes of hands, and each class's odds against a range. As in poker, a range gives a weight to
//! every hand that the opponent may hold.
//!
//! The opponent cannot hold our cards. By inclusion-exclusion, the hands that share no card with ours are:
//! all hands, minus the hands with each of our cards, plus the hands with each pair of our cards, minus our
//! own hand. One sweep from the worst class to the best keeps running totals of those terms. A range is the
//! same for all hands of a class, so cards or pairs that differ by a renaming of suits share a total.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::{Itertools, izip};

use super::hands::HandKinds;
use crate::zhajinhua::{Card, Cards, Ranking, all_hands, representative};

/// One sweep handles this many ranges, one in each SIMD lane.
const RANGES_A_SWEEP: usize = 4;
type Lanes = [f32; RANGES_A_SWEEP];
/// An upper bound on the number of running sums: one for each different card and pair of cards.
const MOST_SUMS: usize = 2048;

struct Class {
    /// The indices of the running sums for the hand's three cards and three pairs.
    parts: [usize; 6],
    /// How many of the class's hands are added to each of those sums.
    counts: [f32; 6],
    size: f32,
}

pub struct Classes {
    pub ranking: Arc<Ranking>,
    /// Sorted by score, worst first, and then by cards. Saved strategies depend on this order.
    classes: Vec<Class>,
    /// Where each run of equal scores ends.
    score_ends: Vec<usize>,
    places: HashMap<Cards, usize>,
    weights: Vec<f32>,
    against_any: Vec<f32>,
    pub hand_count: usize,
    /// How many hands are left for the opponent.
    opposing: f32,
}

impl Classes {
    pub fn new(ranking: Arc<Ranking>) -> Self {
        let deck = ranking.rules.deck();
        let sizes = all_hands(deck).map(|hand| representative(&hand, &ranking)).counts();
        let subsets = (1..=2).flat_map(|size| deck.iter().collect_vec().into_iter().combinations(size));
        let alike = subsets.map(|cards| representative(&cards, &ranking)).counts();
        let sums: HashMap<_, _> =
            alike.iter().zip(0..).map(|((cards, &size), sum)| (cards, (sum, size))).collect();
        let score = |hand: &Cards| ranking.score([hand[0], hand[1], hand[2]]).unwrap_or_default();
        let hands = sizes.keys().sorted_unstable_by_key(|&hand| (score(hand), hand)).collect_vec();
        let class = |&hand: &&Cards| {
            let (size, a, b, c) = (sizes[hand] as f32, hand[0], hand[1], hand[2]);
            let parts = [&[a][..], &[b], &[c], &[a, b], &[a, c], &[b, c]]
                .map(|cards| sums[&representative(cards, &ranking)]);
            Class {
                parts: parts.map(|(sum, _)| sum),
                counts: parts.map(|(_, alike)| size / alike as f32),
                size,
            }
        };
        let (classes, all, left) =
            (hands.iter().map(class).collect_vec(), sizes.values().sum::<usize>(), deck.count() - 3);
        let made = Self {
            weights: classes.iter().map(|class| class.size / all as f32).collect(),
            score_ends: (1..=hands.len())
                .filter(|&end| hands.get(end).is_none_or(|next| score(next) > score(hands[end - 1])))
                .collect(),
            places: hands.into_iter().cloned().zip(0..).collect(),
            against_any: Vec::new(),
            hand_count: all,
            opposing: (left * (left - 1) * (left - 2) / 6) as f32,
            classes,
            ranking: ranking.clone(),
        };
        Self { against_any: made.odds_against_all(), ..made }
    }

    /// For each class, how many hands have a higher score.
    pub fn better_hands(&self) -> impl Iterator<Item = usize> {
        let (mut start, mut better) = (0, self.hand_count);
        self.score_ends.iter().flat_map(move |&end| {
            let tied = &self.classes[std::mem::replace(&mut start, end)..end];
            better -= tied.iter().map(|class| class.size as usize).sum::<usize>();
            std::iter::repeat_n(better, tied.len())
        })
    }

    pub fn place(&self, hand: [Card; 3]) -> Option<usize> {
        self.places.get(&representative(&hand, &self.ranking)).copied()
    }

    /// Writes the three rows of [`HandKinds::odds`] one after another, for a range in each lane.
    // Inlined into the walk, the sums would take up the stack at every level of the tree.
    #[inline(never)]
    fn sweep(&self, ranges: &[Lanes], rows: &mut [Lanes]) {
        let (classes, scale, mut start) = (&self.classes[..], 1.0 / self.opposing, 0);
        let (mut total, mut sums) = (Lanes::default(), [Lanes::default(); MOST_SUMS]);
        let (worse, rows) = rows.split_at_mut(classes.len());
        let (no_better, any) = rows.split_at_mut(classes.len());
        let (ranges, no_better) = (&ranges[..classes.len()], &mut no_better[..classes.len()]);
        for &end in &self.score_ends {
            let tied = start..end.min(classes.len());
            for at in tied.clone() {
                worse[at] = classes[at].disjoint_part(total, &sums, Lanes::default(), scale);
            }
            for at in tied.clone() {
                let (class, chance) = (&classes[at], ranges[at]);
                total = add_scaled(total, chance, class.size);
                for part in 0..6 {
                    let sum = &mut sums[class.parts[part] % MOST_SUMS];
                    *sum = add_scaled(*sum, chance, class.counts[part]);
                }
            }
            for at in tied {
                no_better[at] = classes[at].disjoint_part(total, &sums, ranges[at], scale);
            }
            start = end;
        }
        for (any, class, &chance) in izip!(any, classes, ranges) {
            *any = class.disjoint_part(total, &sums, chance, scale);
        }
    }
}

impl HandKinds for Classes {
    fn weights(&self) -> &[f32] {
        &self.weights
    }

    fn against_any(&self) -> &[f32] {
        &self.against_any
    }

    fn scratch_size(&self) -> usize {
        4 * RANGES_A_SWEEP * self.count()
    }

    #[inline(always)]
    fn odds(&self, ranges: &[f32], odds: &mut [f32], scratch: &mut [f32]) {
        let (count, size) = (self.count(), RANGES_A_SWEEP * self.count());
        let (lanes, rows) = scratch.as_chunks_mut().0.split_at_mut(count);
        // Moving numbers into lanes and out of them is vectorised only in loops of its own.
        for (ranges, odds) in ranges.chunks(size).zip(odds.chunks_mut(3 * size)) {
            let range = |lane: usize| &ranges[(lane * count).min(ranges.len() - count)..][..count];
            let (a, b, c, d) = (range(0), range(1), range(2), range(3));
            for at in 0..count {
                lanes[at] = [a[at], b[at], c[at], d[at]];
            }
            self.sweep(lanes, rows);
            let mut odds = odds.chunks_exact_mut(3 * count);
            copy_lane::<0>(rows, odds.next());
            copy_lane::<1>(rows, odds.next());
            copy_lane::<2>(rows, odds.next());
            copy_lane::<3>(rows, odds.next());
        }
    }
}

#[inline(always)]
fn copy_lane<const LANE: usize>(rows: &[Lanes], odds: Option<&mut [f32]>) {
    for (odds, lanes) in odds.unwrap_or_default().iter_mut().zip(rows) {
        *odds = lanes[LANE];
    }
}

impl Class {
    /// The part of `total` from hands that share no card with this hand, times `scale`. `own` is this
    /// hand's own weight in `total`, or zero if the sweep has not added it yet.
    #[inline(always)]
    fn disjoint_part(&self, total: Lanes, sums: &[Lanes; MOST_SUMS], own: Lanes, scale: f32) -> Lanes {
        let sum = |part: usize| sums[self.parts[part] % MOST_SUMS];
        let (a, b, c, ab, ac, bc, mut rest) = (sum(0), sum(1), sum(2), sum(3), sum(4), sum(5), total);
        for lane in 0..RANGES_A_SWEEP {
            let (cards, pairs) = (a[lane] + b[lane] + c[lane], ab[lane] + ac[lane] + bc[lane]);
            rest[lane] = (rest[lane] - own[lane] - cards + pairs) * scale;
        }
        rest
    }
}

#[inline(always)]
fn add_scaled(mut sum: Lanes, chances: Lanes, count: f32) -> Lanes {
    for lane in 0..RANGES_A_SWEEP {
        sum[lane] += chances[lane] * count;
    }
    sum
}
