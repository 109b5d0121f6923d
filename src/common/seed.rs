//! Random numbers. The output for a given seed must never change, as users rely on their seeded deals.

use std::cell::RefCell;

use forkguard::Guard;
use rand::rngs::{StdRng, SysRng};
use rand::{SeedableRng, TryRng};

use super::error::{Error, Result};
use super::index::to_usize;
use super::simd::widest;

/// `seed` if given, or else a fresh seed from the operating system, so that forked processes get different
/// seeds.
pub fn seed_or_fresh(seed: Option<u64>) -> Result<u64> {
    seed.map_or_else(|| SysRng.try_next_u64().map_err(|error| Error::NoEntropy(error.to_string())), Ok)
}

/// A cryptographic generator, newly keyed by the system.
pub fn unpredictable() -> Result<StdRng> {
    StdRng::try_from_rng(&mut SysRng).map_err(|error| Error::NoEntropy(error.to_string()))
}

/// Runs `work` with this thread's cached [`unpredictable`] generator, because keying a new generator costs
/// as much as a deal. A forked child keys a new one. The guard tells it so without a system call.
pub fn with_threads_generator<T>(work: impl FnOnce(&mut StdRng) -> T) -> Result<T> {
    thread_local!(static KEPT: RefCell<Option<(Guard, StdRng)>> = const { RefCell::new(None) });
    KEPT.with_borrow_mut(|kept| {
        if kept.as_mut().is_some_and(|(guard, _)| guard.detected_fork()) {
            *kept = None;
        }
        match kept {
            Some((_, generator)) => Ok(work(generator)),
            None => Ok(work(&mut kept.insert((Guard::default(), unpredictable()?)).1)),
        }
    })
}

/// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), with the seed as its key.
///
/// Each output depends only on the seed and the counter. So any round can be dealt without dealing the
/// rounds before it, and a loop over rounds runs in SIMD lanes.
#[inline(always)]
pub fn philox(seed: u64, counter: [u32; 4]) -> [u32; 4] {
    const LOW: u64 = 0xffff_ffff;
    let (mut key_low, mut key_high) = (seed as u32, (seed >> 32) as u32);
    // Held in 64-bit words, whose high halves are ignored: narrowing after every multiplication
    // would cost vector code a shuffle each time.
    let mut state = [counter[0] as u64, counter[1] as u64, counter[2] as u64, counter[3] as u64];
    for _ in 0..10 {
        let first = (state[0] & LOW) * 0xd251_1f53;
        let second = (state[2] & LOW) * 0xcd9e_8d57;
        state = [
            second >> 32 ^ state[1] ^ u64::from(key_low),
            second,
            first >> 32 ^ state[3] ^ u64::from(key_high),
            first,
        ];
        key_low = key_low.wrapping_add(0x9e37_79b9);
        key_high = key_high.wrapping_add(0xbb67_ae85);
    }
    [state[0] as u32, state[1] as u32, state[2] as u32, state[3] as u32]
}

/// A seeded stream of random numbers.
pub struct Draws {
    seed: u64,
    drawn: u64,
    /// The next random words. They are generated 64 at a time, in SIMD lanes.
    ready: [u64; 64],
}

impl Draws {
    pub fn new(seed: u64) -> Self {
        Self { seed, drawn: 0, ready: [0; 64] }
    }

    /// A uniform number in `0..bound`, by Lemire's method: multiply a random word by `bound`, take the high
    /// half, and reject the few words that would bias the result.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let place = to_usize(self.drawn % self.ready.len() as u64);
            if place == 0 {
                self.refill();
            }
            self.drawn += 1;
            let product = u128::from(self.ready[place]) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    fn refill(&mut self) {
        let Self { seed, drawn, ref mut ready } = *self;
        widest(
            #[inline(always)]
            || {
                for (word, number) in ready.iter_mut().zip(drawn..) {
                    let [low, high, ..] = philox(seed, [number as u32, (number >> 32) as u32, u32::MAX, 0]);
                    *word = u64::from(high) << 32 | u64::from(low);
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn philox_gives_its_authors_known_answers() {
        assert_eq!(philox(0, [0; 4]), [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]);
        assert_eq!(philox(u64::MAX, [u32::MAX; 4]), [0x408f_276d, 0x41c8_3b0e, 0xa20b_c7c6, 0x6d54_51fd]);
        assert_eq!(
            philox(0x299f_31d0_a409_3822, [0x243f_6a88, 0x85a3_08d3, 0x1319_8a2e, 0x0370_7344]),
            [0xd16c_fe09, 0x94fd_cceb, 0x5001_e420, 0x2412_6ea1]
        );
    }
}
