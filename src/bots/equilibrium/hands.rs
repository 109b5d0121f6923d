//! What a walk needs to know of the cards.

use super::rows::{add, dot};

/// The kinds of hand that a walk tells apart, from the worst to the best.
pub trait HandKinds: Sync {
    /// The fraction of all hands that is of each kind.
    fn weights(&self) -> &[f32];

    /// For each range, three rows of `odds` indexed by our hand: the chance of meeting a worse hand, a worse or
    /// equal hand, and any hand. A range has the chance that an opponent with each hand plays as they did.
    fn odds(&self, ranges: &[f32], odds: &mut [f32], scratch: &mut [f32]);

    /// How much `scratch` [`Self::odds`] needs.
    fn scratch_size(&self) -> usize {
        0
    }

    /// What [`Self::odds_against_all`] returned.
    fn against_any(&self) -> &[f32];

    fn count(&self) -> usize {
        self.weights().len()
    }

    fn odds_against_all(&self) -> Vec<f32> {
        let mut odds = vec![0.0; 3 * self.count()];
        self.odds(&vec![1.0; self.count()], &mut odds, &mut vec![0.0; self.scratch_size()]);
        odds
    }

    /// Adds what `player` gains at an end of the tree to `values`: one for each hand, or their mean if blind.
    #[inline(always)]
    fn add_payoff(
        &self,
        [win, tie, lose]: [f32; 3],
        player: u8,
        (odds, scale): (&[f32], f32),
        values: &mut [f32],
    ) {
        let [win, tie, lose] = if player == 0 { [win, tie, lose] } else { [-lose, -tie, -win] };
        for (row, gain) in odds.chunks_exact(self.count()).zip([win - tie, tie - lose, lose]) {
            match values {
                _ if gain == 0.0 => {}
                [blind] if row.len() > 1 => *blind += dot(row, self.weights()) * gain * scale,
                _ => add(values, row, gain * scale),
            }
        }
    }
}
