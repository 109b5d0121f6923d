//! Where a bot's random choices come from.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::common::error::Result;
use crate::common::seed::{philox, seed_or_fresh};

thread_local! {
    /// The seed of the match that this thread is playing, and the number of draws made from that seed.
    static MATCH_SEED: Cell<Option<(u64, u64)>> = const { Cell::new(None) };
}

/// A bot's source of random numbers. Without a `seed`, it uses the seed of the match being played, so that
/// the match can be repeated. Outside a match it then uses fresh randomness from the system.
#[derive(Default)]
pub struct RandomSource {
    pub seed: Option<u64>,
    pub drawn: AtomicU64,
}

impl RandomSource {
    /// A uniform number from 0 up to 1.
    pub fn draw(&self) -> Result<f64> {
        let (seed, number) = match (self.seed, MATCH_SEED.get()) {
            (Some(seed), _) => (seed, self.drawn.fetch_add(1, Relaxed)),
            (None, Some((seed, drawn))) => {
                MATCH_SEED.set(Some((seed, drawn + 1)));
                (seed, !drawn)
            }
            (None, None) => (seed_or_fresh(None)?, 0),
        };
        // Dealing never uses this counter, so a bot with the same seed as the table learns nothing of the
        // cards.
        let [word, ..] = philox(seed, [number as u32, (number >> 32) as u32, u32::MAX - 1, 0]);
        Ok(f64::from(word) / 2f64.powi(32))
    }

    pub(super) fn with_match_seed<T>(seed: u64, drawn: u64, work: impl FnOnce() -> T) -> T {
        let outer = MATCH_SEED.replace(Some((seed, drawn)));
        let outcome = work();
        MATCH_SEED.set(outer);
        outcome
    }

    /// Runs an opponent's decision in round `deal` of `seed`, after so many `events` of the hand. Its luck then
    /// depends on nothing else.
    pub fn in_a_deal<T>(seed: u64, deal: u64, events: usize, decide: impl FnOnce() -> T) -> T {
        Self::with_match_seed(seed, (deal << 24).wrapping_add(16 * events as u64), decide)
    }
}
