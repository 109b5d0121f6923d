//! Where a bot's random choices come from.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::common::error::Result;
use crate::common::seed::{philox, seed_or_fresh};

thread_local! {
    /// The seed of the match that this thread is playing, and how many draws it has lent.
    static LENT: Cell<Option<(u64, u64)>> = const { Cell::new(None) };
}

/// Without a seed of its own it borrows a match's, so that the match can be repeated; or else the system's.
#[derive(Default)]
pub struct Luck {
    pub seed: Option<u64>,
    pub drawn: AtomicU64,
}

impl Luck {
    /// A uniform number from 0 up to 1.
    pub fn draw(&self) -> Result<f64> {
        let (seed, number) = match (self.seed, LENT.get()) {
            (Some(seed), _) => (seed, self.drawn.fetch_add(1, Relaxed)),
            (None, Some((seed, lent))) => {
                LENT.set(Some((seed, lent + 1)));
                (seed, !lent)
            }
            (None, None) => (seed_or_fresh(None)?, 0),
        };
        // No deal has this counter, so a bot that shares a table's seed learns nothing of the cards.
        let [word, ..] = philox(seed, [number as u32, (number >> 32) as u32, u32::MAX - 1, 0]);
        Ok(f64::from(word) / 2f64.powi(32))
    }

    pub(super) fn lend<T>(seed: u64, work: impl FnOnce() -> T) -> T {
        let outer = LENT.replace(Some((seed, 0)));
        let outcome = work();
        LENT.set(outer);
        outcome
    }
}
