//! What each way of finding odds takes, and gives.

use crate::zhajinhua::card::{Card, CardSet, MOST_PLAYERS};
use crate::zhajinhua::packed_scores::Score;
use crate::zhajinhua::ranking::Ranking;

pub const USUAL_SAMPLES: u64 = 1_000_000;

/// Item `n` counts the deals in which the hand is one of `n` winners. Item 0 counts the deals that it loses.
pub type Outcomes = [u64; MOST_PLAYERS + 1];

/// A situation whose cards have been checked.
pub struct Seating<'a> {
    pub hand: &'a [Card],
    /// For each unknown hand, the lowest score that it may have.
    pub floors: Vec<Score>,
    pub known: Vec<Score>,
    pub unseen: CardSet,
    pub ranking: &'a Ranking,
}

impl Seating<'_> {
    pub fn has_floors(&self) -> bool {
        self.floors.iter().any(|&floor| floor > 1)
    }
}
