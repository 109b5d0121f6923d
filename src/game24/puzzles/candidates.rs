//! Draws puzzles' cards and targets at random.
//!
//! The candidates for a given seed must never change.

use foldhash::HashMap;

use super::tiles::TileHands;
use crate::common::index::to_usize;
use crate::common::number::Number;
use crate::common::seed::Draws;
use crate::game24::limits::MOST_CARDS;

/// A single target, or a range of targets to draw from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Targets {
    One(Number),
    Range { start: i64, step: i64, count: u64 },
}

impl Targets {
    pub(super) fn count(&self) -> u64 {
        match *self {
            Self::One(_) => 1,
            Self::Range { count, .. } => count,
        }
    }

    pub(super) fn get(&self, index: u64) -> Number {
        match *self {
            Self::One(ref target) => target.clone(),
            Self::Range { start, step, .. } => Number::whole(start + step * index as i64),
        }
    }
}

/// Sorted cards, and then padding.
type Hand = [u64; MOST_CARDS];
/// A hand and the index of a target.
type Candidate = (Hand, u64);

/// All the different hands.
#[derive(Clone)]
pub enum HandSpace {
    /// Cards from a range, with repeats, by "stars and bars": choose `size` different numbers below
    /// `places` and sort them. Card `i` is then `low` plus the `i`-th number, minus `i`. With `low` = 0,
    /// the numbers 0 1 4 give the hand 0 0 2. Each hand comes from exactly one choice.
    Range {
        low: u64,
        size: u64,
        places: u64,
    },
    Tiles(TileHands),
}

impl HandSpace {
    pub fn of_range(low: u64, high: u64, size: u64) -> Self {
        Self::Range { low, size, places: high - low + size }
    }

    fn count(&self) -> u64 {
        match self {
            Self::Range { size, places, .. } => binomial(*places, *size),
            Self::Tiles(hands) => hands.count(),
        }
    }

    fn numbered(&self, number: u64) -> Hand {
        match *self {
            Self::Range { low, size, places } => hand_numbered(number, size, places).map(|card| card + low),
            Self::Tiles(ref hands) => {
                let mut hand = Hand::default();
                hands.write(number, &mut hand);
                hand
            }
        }
    }

    #[inline]
    fn random(&self, draws: &mut Draws) -> Hand {
        match *self {
            Self::Range { low, size, places } => random_hand(draws, size, places).map(|card| card + low),
            Self::Tiles(_) => self.numbered(draws.below(self.count())),
        }
    }
}

/// The candidates in a uniformly random order.
pub struct Candidates {
    hands: HandSpace,
    targets: u64,
    draws: Draws,
    /// `None` if there are too many candidates to shuffle. They are then drawn with replacement.
    shuffle: Option<Shuffle>,
}

/// A lazy Fisher-Yates shuffle of the candidates' indices, which stores only the entries that have moved.
struct Shuffle {
    moved: HashMap<u32, u32>,
    left: u32,
}

impl Candidates {
    const MOST_SHUFFLED: u64 = 1 << 26;

    pub fn new(hands: HandSpace, targets: u64, seed: u64) -> Self {
        let mut candidates = Self { hands, targets, draws: Draws::new(seed), shuffle: None };
        if candidates.total() <= Self::MOST_SHUFFLED {
            candidates.shuffle = Some(Shuffle { moved: HashMap::default(), left: candidates.total() as u32 });
        }
        candidates
    }

    /// How many candidates there are, or `u64::MAX` if more.
    pub fn total(&self) -> u64 {
        self.hands.count().saturating_mul(self.targets)
    }

    /// The next candidate, or `None` when all are known to have been drawn.
    pub fn draw(&mut self) -> Option<Candidate> {
        match &mut self.shuffle {
            Some(Shuffle { left: 0, .. }) => None,
            Some(Shuffle { moved, left }) => {
                let chosen = self.draws.below((*left).into()) as u32;
                *left -= 1;
                let last = moved.remove(left).unwrap_or(*left);
                let number = u64::from(if chosen == *left {
                    last
                } else {
                    moved.insert(chosen, last).unwrap_or(chosen)
                });
                Some((self.hands.numbered(number / self.targets), number % self.targets))
            }
            None => Some((self.hands.random(&mut self.draws), self.draws.below(self.targets))),
        }
    }
}

/// The binomial coefficient, or `u64::MAX` if it overflows.
fn binomial(from: u64, take: u64) -> u64 {
    let mut count = 1_u64;
    for taken in 0..take.min(from.saturating_sub(take)) {
        let next = match count.checked_mul(from - taken) {
            Some(product) => Ok(product / (taken + 1)),
            None => u64::try_from(u128::from(count) * u128::from(from - taken) / u128::from(taken + 1)),
        };
        let Ok(next) = next else { return u64::MAX };
        count = next;
    }
    if take > from { 0 } else { count }
}

/// The hand with this number in the combinatorial number system.
fn hand_numbered(mut number: u64, size: u64, places: u64) -> Hand {
    let (mut hand, mut above) = ([0; MOST_CARDS], places);
    for take in (1..=size).rev() {
        let mut place = take - 1;
        while above - place > 1 {
            let middle = place.midpoint(above);
            *(if binomial(middle, take) <= number { &mut place } else { &mut above }) = middle;
        }
        number -= binomial(place, take);
        (hand[to_usize(take) - 1], above) = (place - (take - 1), place);
    }
    hand
}

/// A uniformly random sorted hand, by Floyd's algorithm for sampling without replacement.
fn random_hand(draws: &mut Draws, size: u64, places: u64) -> Hand {
    let mut hand = [u64::MAX; MOST_CARDS];
    for last in places - size..places {
        let place = draws.below(last + 1);
        // An insertion sort without branches, which would be mispredicted on random numbers.
        let mut carried =
            if hand.iter().fold(false, |taken, &held| taken | (held == place)) { last } else { place };
        for held in &mut hand[..to_usize(size)] {
            (*held, carried) = (carried.min(*held), carried.max(*held));
        }
    }
    std::array::from_fn(|at| if at < to_usize(size) { hand[at] - at as u64 } else { 0 })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_small_space_gives_each_candidate_once() {
        let mut candidates = Candidates::new(HandSpace::of_range(0, 4, 3), 2, 7);
        let drawn = std::iter::from_fn(|| candidates.draw())
            .map(|(hand, target)| (hand[..3].to_vec(), target))
            .sorted();
        assert!(drawn.eq((0..5).combinations_with_replacement(3).cartesian_product(0..2)));
    }

    #[test]
    fn sampled_hands_are_uniform_over_multisets() {
        let mut draws = Draws::new(1);
        let counts = (0..35_000).map(|_| random_hand(&mut draws, 3, 7)).counts();
        assert!(counts.len() == 35 && counts.values().all(|count| (870..1130).contains(count)));
    }
}
