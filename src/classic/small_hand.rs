//! A cache of the answers for hands whose cards are all in 0..=13, filled as hands are solved.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::formula::{Formula, RESULT_IS};
use super::search::{Hit, hit_of_ints};
use crate::common::permutations::ORDERS;

const VALUES: usize = 14;

/// For each hand, with `bug_compatible` off and on: [`UNSEEN`], [`NO_HIT`] or a packed hit.
///
/// An entry is one atomic word and takes no lock, so a forked child never sees a half-written entry.
/// Threads that race to fill an entry write the same value.
static HITS: [[AtomicU16; VALUES.pow(4)]; 2] =
    [const { [const { AtomicU16::new(UNSEEN) }; VALUES.pow(4)] }; 2];
const UNSEEN: u16 = 0;
const NO_HIT: u16 = 1;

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
                let hit = hit_of_ints(self.0.map(i64::from), bug_compatible);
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
