//! Scores, categories and winners for arrays of hands.

use std::ops::Range;

use itertools::Itertools;

use super::card::{Card, MOST_PLAYERS};
use super::packed_scores::Score;
use super::ranking::Ranking;
use crate::common::error::{Error, Result};
use crate::common::parallel::Workers;
use crate::common::simd::widest;

const HANDS_A_TASK: usize = 1 << 14;

/// The ints of an array of cards, not yet checked.
#[derive(Clone, Copy)]
pub enum CardInts<'a> {
    Bytes(&'a [u8]),
    Signed(&'a [i64]),
    Unsigned(&'a [u64]),
}

/// Consecutive hands from an array.
#[derive(Clone, Copy)]
pub struct HandSlice<'a> {
    pub ints: CardInts<'a>,
    /// How many hands of the array come before these.
    pub first: usize,
    /// The array's shape, without the last axis of three.
    pub shape: &'a [usize],
}

impl<'a> HandSlice<'a> {
    pub fn count(&self) -> usize {
        (match self.ints {
            CardInts::Bytes(ints) => ints.len(),
            CardInts::Signed(ints) => ints.len(),
            CardInts::Unsigned(ints) => ints.len(),
        }) / 3
    }

    /// The hands in this range as bytes. Wider ints are converted into `buffer`, and any int outside
    /// 0..=255 becomes 255, which is no card.
    pub(super) fn bytes<'b>(&self, hands: Range<usize>, buffer: &'b mut Vec<u8>) -> &'b [[u8; 3]]
    where
        'a: 'b,
    {
        let ints = 3 * hands.start..3 * hands.end;
        buffer.clear();
        match self.ints {
            CardInts::Bytes(bytes) => return bytes[ints].as_chunks().0,
            CardInts::Signed(wide) => widest(
                #[inline(always)]
                || buffer.extend(wide[ints].iter().map(|&int| (int as u64).min(255) as u8)),
            ),
            CardInts::Unsigned(wide) => widest(
                #[inline(always)]
                || buffer.extend(wide[ints].iter().map(|&int| int.min(255) as u8)),
            ),
        }
        buffer.as_chunks().0
    }

    /// The error, with its row, for a hand or a table of hands that has an invalid or repeated card.
    #[cold]
    pub(super) fn fault(&self, hands: Range<usize>, ranking: &Ranking) -> Error {
        let int = |at: usize| match self.ints {
            CardInts::Bytes(ints) => i128::from(ints[at]),
            CardInts::Signed(ints) => ints[at].into(),
            CardInts::Unsigned(ints) => ints[at].into(),
        };
        let bytes: Result<Vec<u8>> = (3 * hands.start..3 * hands.end)
            .map(int)
            .map(|int| u8::try_from(int).map_err(|_| Card::no_such_int(int)))
            .collect();
        let error = bytes.map_or_else(|error| error, |bytes| ranking.fault(&bytes));
        let index = |axis: usize| {
            (self.first + hands.start) / self.shape[axis + 1..].iter().product::<usize>() % self.shape[axis]
        };
        let indices = (0..self.shape.len() - usize::from(hands.len() > 1)).map(index).collect_vec();
        Self::row_name(&indices).map_or(error.clone(), |row| error.at(row))
    }

    /// The name of a row in an error message: `row 7` or `row (2, 3)`. `None` if there are no indices.
    pub fn row_name(indices: &[usize]) -> Option<String> {
        match indices {
            [] => None,
            [row] => Some(format!("row {row}")),
            _ => Some(format!("row ({})", indices.iter().join(", "))),
        }
    }
}

/// Scores each hand, and returns whether all the hands are valid.
#[inline(always)]
fn score_all(ranking: &Ranking, hands: &[[u8; 3]], scores: &mut [Score]) -> bool {
    // Validate in separate loops, which vectorise. A check beside each look-up would be a branch.
    let all_bits = hands.as_flattened().iter().fold(0, |bits, int| bits | int);
    for (score, hand) in scores.iter_mut().zip(hands) {
        *score = ranking.look_up(*hand);
    }
    all_bits < 64 && scores.iter().fold(Score::MAX, |least, &score| least.min(score)) > 0
}

/// Scores and validates the hands a chunk at a time. `finish` turns each chunk's hands and scores into its `results`.
fn with_scores<T: Send>(
    hands: HandSlice,
    ranking: &Ranking,
    results: &mut [T],
    workers: &Workers,
    finish: impl Fn(&[[u8; 3]], &[Score], &mut [T]) + Sync,
) -> Result<()> {
    let buffers = || (Vec::new(), vec![0; HANDS_A_TASK.min(hands.count())]);
    let outcome = workers.fold(
        results.chunks_mut(HANDS_A_TASK).enumerate(),
        buffers,
        |(bytes, scores), (task, results), _| {
            let (first, scores) = (task * HANDS_A_TASK, &mut scores[..results.len()]);
            let bytes = hands.bytes(first..first + results.len(), bytes);
            if !widest(
                #[inline(always)]
                || score_all(ranking, bytes, scores),
            ) {
                let bad = first
                    + bytes.iter().position(|hand| !score_all(ranking, &[*hand], &mut [0])).unwrap_or(0);
                return Err(hands.fault(bad..bad + 1, ranking));
            }
            finish(bytes, scores, results);
            Ok(())
        },
    );
    outcome.map(drop)
}

pub fn score_many(
    hands: HandSlice,
    ranking: &Ranking,
    scores: &mut [Score],
    workers: &Workers,
) -> Result<()> {
    with_scores(hands, ranking, scores, workers, |_, scores, results| results.copy_from_slice(scores))
}

pub fn category_many(
    hands: HandSlice,
    ranking: &Ranking,
    categories: &mut [u8],
    workers: &Workers,
) -> Result<()> {
    with_scores(hands, ranking, categories, workers, |_, scores, results| {
        widest(
            #[inline(always)]
            || {
                results
                    .iter_mut()
                    .zip(scores)
                    .for_each(|(result, &score)| *result = ranking.category_number(score))
            },
        );
    })
}

/// Each hand's three ints as the lowest bytes of one number, once they are known to be a hand of the deck.
pub fn pack_many(hands: HandSlice, ranking: &Ranking, packed: &mut [u32], workers: &Workers) -> Result<()> {
    with_scores(hands, ranking, packed, workers, |cards, _, results| {
        for (result, &[a, b, c]) in results.iter_mut().zip(cards) {
            *result = u32::from_le_bytes([a, b, c, 0]);
        }
    })
}

/// Whether each seat wins. The last axis of the shape counts the seats.
pub fn showdown_many(
    hands: HandSlice,
    ranking: &Ranking,
    wins: &mut [bool],
    workers: &Workers,
) -> Result<()> {
    let (players, deck) = (hands.shape.last().copied().unwrap_or(1).max(1), ranking.rules.deck());
    deck.ensure_enough_for(players, 0)?;
    let hands_a_task = HANDS_A_TASK / players * players;
    let outcome =
        workers.fold(wins.chunks_mut(hands_a_task).enumerate(), Vec::new, |bytes, (task, wins), _| {
            let (first, mut seats) = (task * hands_a_task, [[0]; MOST_PLAYERS]);
            let tables = hands.bytes(first..first + wins.len(), bytes).chunks_exact(players);
            for (round, (table, wins)) in tables.zip(wins.chunks_exact_mut(players)).enumerate() {
                let (mut left, mut all_there) = (deck.0, true);
                for (seat, hand) in seats.iter_mut().zip(table) {
                    let cards = hand.iter().fold(0, |cards, int| cards | 1 << int.min(&63));
                    *seat = [ranking.look_up(*hand)];
                    all_there &= (left & cards == cards) & (seat[0] != 0);
                    left &= !cards;
                }
                if !all_there {
                    return Err(hands.fault(first + round * players..first + (round + 1) * players, ranking));
                }
                let best = ranking.judge(&mut seats[..players]);
                wins.iter_mut().zip(&seats).for_each(|(wins, seat)| *wins = *seat == best);
            }
            Ok(())
        });
    outcome.map(drop)
}
