//! CPython's `random.shuffle`, swap for swap.

use std::convert::Infallible;

use rand::Rng;
use rand_mt::Mt;

use crate::common::error::Result;
use crate::common::seed::unpredictable;

/// Shuffles as CPython does when its generator gives the 32-bit words that `draw` writes.
///
/// Each swap left needs at least one word, so asking for that many never draws more than CPython
/// would, and a deck takes about five requests in place of seventy.
pub fn replay<T, E>(items: &mut [T], mut draw: impl FnMut(&mut [u32]) -> Result<(), E>) -> Result<(), E> {
    let mut buffer = [0; 64];
    let mut last = items.len().saturating_sub(1);
    while last > 0 {
        let words = &mut buffer[..last.min(64)];
        draw(words)?;
        for &word in &*words {
            // The top bits, as many as the count of choices has; too large a number is dropped.
            let choices = last as u32 + 1;
            let chosen = word >> choices.leading_zeros();
            let accepted = chosen < choices;
            items.swap(last, if accepted { chosen as usize } else { last });
            last -= usize::from(accepted);
        }
    }
    Ok(())
}

/// Shuffles as `random.seed(seed); random.shuffle(items)` does, or unpredictably without a seed.
pub fn shuffle<T>(items: &mut [T], seed: Option<u64>) -> Result<()> {
    fn with<T>(items: &mut [T], mut next_word: impl FnMut() -> u32) {
        let Ok(()) = replay(items, |words| {
            words.fill_with(&mut next_word);
            Ok::<(), Infallible>(())
        });
    }
    if let Some(seed) = seed {
        let key = [seed as u32, (seed >> 32) as u32];
        let mut twister = Mt::new_with_key(key.into_iter().take(if key[1] == 0 { 1 } else { 2 }));
        with(items, || twister.next_u32());
    } else {
        let mut generator = unpredictable()?;
        with(items, || generator.next_u32());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_order_that_cpython_gives() {
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        shuffle(&mut items, Some(42)).unwrap();
        assert_eq!(items, [7, 3, 2, 8, 5, 6, 9, 4, 0, 1]);
    }
}
