//! A score for each hand, packed so that a loop over many hands stays in the cache.

use super::card::Card;

/// A hand's score. The higher score wins. Scores start at 1, and 0 marks an invalid hand.
pub type Score = i16;

/// Indexed by [`hand_number`].
#[derive(PartialEq, Eq)]
pub struct PackedScores(Box<[Score; 1 << u16::BITS]>);

impl PackedScores {
    pub(super) fn new() -> Self {
        Self(vec![0; 1 << u16::BITS].try_into().expect("the sizes agree"))
    }

    pub(super) fn set(&mut self, [a, b, c]: [Card; 3], score: Score) {
        self.0[usize::from(hand_number(a.0, b.0, c.0))] = score;
    }

    /// The cards must be three different cards of the deck.
    #[inline(always)]
    pub(super) fn of(&self, [a, b, c]: [Card; 3]) -> Score {
        self.0[usize::from(hand_number(a.0, b.0, c.0))]
    }

    /// The score of one seat's hand in each lane, from three different cards of the deck.
    #[inline(always)]
    pub(super) fn score_lanes<const LANES: usize>(
        &self,
        [a, b, c]: [&[u8; LANES]; 3],
        scores: &mut [Score; LANES],
    ) {
        let mut numbers = [0; LANES];
        for lane in 0..LANES {
            numbers[lane] = hand_number(a[lane], b[lane], c[lane]);
        }
        self.scores_of(&numbers, scores);
    }

    /// Inlined into vector code, this would move each number out of a vector, which is slower than loading it.
    #[inline(never)]
    fn scores_of<const LANES: usize>(&self, numbers: &[u16; LANES], scores: &mut [Score; LANES]) {
        for lane in 0..LANES {
            scores[lane] = self.0[usize::from(numbers[lane])];
        }
    }
}

/// Numbers the hands from 0 without gaps, as C(high, 3) + C(middle, 2) + low.
#[inline(always)]
fn hand_number(a: u8, b: u8, c: u8) -> u16 {
    /// Multiplying a multiple of 3 by this divides it by 3, even if it has wrapped.
    const THIRD: u16 = 0xaaab;
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let [low, middle, high] = [u16::from(low), u16::from(a ^ b ^ c ^ low ^ high), u16::from(high)];
    let pairs = |card: u16| card * (card - 1) / 2;
    pairs(high).wrapping_mul(high - 2).wrapping_mul(THIRD) + pairs(middle) + low
}
