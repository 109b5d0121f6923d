//! The suit classes of hands, and each class's odds against a range. As in poker, a range gives a weight to
//! every hand that the opponent may hold.
//!
//! The opponent cannot hold our cards. By inclusion-exclusion, the hands that share no card with ours are:
//! all hands, minus the hands with each of our cards, plus the hands with each pair of our cards, minus our
//! own hand. One sweep from the worst class to the best keeps running totals of those terms. A range is the
//! same for all hands of a class, so cards or pairs that differ by a renaming of suits share a total.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use crate::common::simd::widest;
use crate::zhajinhua::{Card, Cards, Ranking, all_hands, representative};

/// Three lists, each indexed by our class: the chance of meeting a worse hand, a worse or equal hand, and
/// any hand.
pub type Odds = [Vec<f32>; 3];

/// One sweep handles this many ranges, one in each SIMD lane.
pub const RANGES_A_SWEEP: usize = 4;
type Lanes = [f32; RANGES_A_SWEEP];

struct Class {
    /// The indices of the running sums for the hand's three cards and three pairs.
    parts: [u16; 6],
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
    /// The fraction of all hands that is in each class.
    pub weights: Vec<f32>,
    /// Against an opponent who may hold anything.
    pub against_any: Odds,
    sum_count: usize,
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
        let hands = sizes.keys().sorted_by_key(|&hand| (score(hand), hand)).collect_vec();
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
        let mut made = Self {
            weights: classes.iter().map(|class| class.size / all as f32).collect(),
            score_ends: (1..=hands.len())
                .filter(|&end| hands.get(end).is_none_or(|next| score(next) > score(hands[end - 1])))
                .collect(),
            places: hands.into_iter().cloned().zip(0..).collect(),
            against_any: Odds::default(),
            sum_count: sums.len(),
            opposing: (left * (left - 1) * (left - 2) / 6) as f32,
            classes,
            ranking: ranking.clone(),
        };
        made.against_any = made.odds(&[vec![1.0; made.count()]]).remove(0);
        made
    }

    pub fn count(&self) -> usize {
        self.classes.len()
    }

    pub fn place(&self, hand: [Card; 3]) -> Option<usize> {
        self.places.get(&representative(&hand, &self.ranking)).copied()
    }

    /// The odds against each range. A range gives, for each class, the chance that an opponent with such a
    /// hand would have played as they did.
    pub fn odds(&self, ranges: &[Vec<f32>]) -> Vec<Odds> {
        let mut chances = vec![Lanes::default(); self.count()];
        for (lane, range) in ranges.iter().enumerate() {
            chances.iter_mut().zip(range).for_each(|(lanes, &chance)| lanes[lane] = chance);
        }
        widest(
            #[inline(always)]
            || {
                let swept = self.sweep(&chances);
                let mut odds = vec![Odds::default(); ranges.len()];
                for (which, column) in swept.iter().enumerate() {
                    let [mut a, mut b, mut c, mut d] = [(); RANGES_A_SWEEP].map(|()| vec![0.0; column.len()]);
                    for at in 0..column.len() {
                        [a[at], b[at], c[at], d[at]] = column[at];
                    }
                    odds.iter_mut().zip([a, b, c, d]).for_each(|(odds, lane)| odds[which] = lane);
                }
                odds
            },
        )
    }

    #[inline(always)]
    fn sweep(&self, chances: &[Lanes]) -> [Vec<Lanes>; 3] {
        let (mut total, mut sums) = (Lanes::default(), vec![Lanes::default(); self.sum_count]);
        let [mut below, mut up_to, mut all] = [(); 3].map(|()| vec![Lanes::default(); chances.len()]);
        let (classes, scale, mut start) = (&self.classes[..chances.len()], 1.0 / self.opposing, 0);
        for &end in &self.score_ends {
            for at in start..end {
                below[at] = classes[at].disjoint_part(total, &sums, Lanes::default(), scale);
            }
            for at in start..end {
                let (class, chance) = (&classes[at], chances[at]);
                total = add_scaled(total, chance, class.size);
                for part in 0..6 {
                    let sum = &mut sums[usize::from(class.parts[part])];
                    *sum = add_scaled(*sum, chance, class.counts[part]);
                }
            }
            for at in start..end {
                up_to[at] = classes[at].disjoint_part(total, &sums, chances[at], scale);
            }
            start = end;
        }
        for at in 0..chances.len() {
            all[at] = classes[at].disjoint_part(total, &sums, chances[at], scale);
        }
        [below, up_to, all]
    }
}

impl Class {
    /// The part of `total` from hands that share no card with this hand, times `scale`. `own` is this
    /// hand's own weight in `total`, or zero if the sweep has not added it yet.
    #[inline(always)]
    fn disjoint_part(&self, total: Lanes, sums: &[Lanes], own: Lanes, scale: f32) -> Lanes {
        let sum = |part: usize| sums[usize::from(self.parts[part])];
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
