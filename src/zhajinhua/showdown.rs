//! Who wins a table.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::card::{Card, MOST_PLAYERS};
use super::packed_scores::Score;
use super::ranking::Ranking;
use crate::common::error::{Result, invalid};

impl Ranking {
    /// Judges `LANES` tables at once, given each seat's scores, and returns each table's winning score.
    ///
    /// A special 2-3-5 knocks out the trips that it beats, whose scores become 0. The highest remaining
    /// score wins.
    #[inline(always)]
    pub(super) fn judge<const LANES: usize>(&self, seats: &mut [[Score; LANES]]) -> [Score; LANES] {
        if self.special.start < self.special.end {
            let mut has_special = [false; LANES];
            for seat in &*seats {
                for lane in 0..LANES {
                    has_special[lane] |= self.special.contains(seat[lane]);
                }
            }
            for seat in &mut *seats {
                for lane in 0..LANES {
                    seat[lane] =
                        if has_special[lane] & self.beaten.contains(seat[lane]) { 0 } else { seat[lane] };
                }
            }
        }
        highest(seats)
    }

    /// The seats that win.
    pub fn showdown(&self, hands: &[[Card; 3]]) -> Result<SmallVec<[usize; 4]>> {
        if hands.is_empty() {
            return Err(invalid!("a showdown needs at least one hand" | "至少要有一手牌才能比大小"));
        }
        self.rules.deck_without(hands.as_flattened().iter().copied())?;
        Ok(self.winners_among(hands.iter().copied()))
    }

    /// Like [`Self::showdown`], without checking that the cards are different cards of the deck.
    pub(super) fn winners_among(&self, hands: impl Iterator<Item = [Card; 3]>) -> SmallVec<[usize; 4]> {
        let mut seats: SmallVec<[_; MOST_PLAYERS]> =
            hands.map(|hand| [self.look_up(hand.map(Card::int))]).collect();
        let best = self.judge(&mut seats);
        (0..seats.len()).filter(|&seat| seats[seat] == best).collect()
    }

    /// Whether the first hand wins, ties or loses against the second.
    pub fn compare(&self, hands: [[Card; 3]; 2]) -> Result<Ordering> {
        let winners = self.showdown(&hands)?;
        Ok(winners.contains(&0).cmp(&winners.contains(&1)))
    }
}

/// For each table, the highest score of any seat.
#[inline(always)]
pub(super) fn highest<const LANES: usize>(seats: &[[Score; LANES]]) -> [Score; LANES] {
    let mut best = [0; LANES];
    for seat in seats {
        for lane in 0..LANES {
            best[lane] = best[lane].max(seat[lane]);
        }
    }
    best
}

/// For each table, how many seats hold the winning score.
#[inline(always)]
pub(super) fn winner_counts<const LANES: usize>(
    seats: &[[Score; LANES]],
    best: &[Score; LANES],
) -> [u16; LANES] {
    let mut counts = [0; LANES];
    for seat in seats {
        for lane in 0..LANES {
            counts[lane] += u16::from(seat[lane] == best[lane]);
        }
    }
    counts
}
