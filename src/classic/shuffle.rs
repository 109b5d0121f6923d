//! CPython's `random.shuffle`, swap for swap.

use std::convert::Infallible;

use rand::Rng;
use rand_mt::Mt;

use crate::common::error::Result;
use crate::common::seed::with_threads_generator;

/// Shuffles exactly as CPython does, taking the generator's 32-bit words from `draw`. CPython fills the
/// list from the end, so this can stop once the last `count` items are in place.
///
/// Each remaining swap needs at least one word, so asking for one word per swap never draws more than
/// CPython would.
pub fn replay<T, E>(
    items: &mut [T],
    count: usize,
    mut draw: impl FnMut(&mut [u32]) -> Result<(), E>,
) -> Result<(), E> {
    let mut buffer = [0; 64];
    let mut last = items.len().saturating_sub(1);
    let end = last.saturating_sub(count);
    while last > end {
        let words = &mut buffer[..(last - end).min(64)];
        draw(words)?;
        for &word in &*words {
            // As in CPython's `_randbelow`: take as many top bits as `choices` has, and retry if too large.
            let choices = last as u32 + 1;
            let chosen = word >> choices.leading_zeros();
            let accepted = chosen < choices;
            items.swap(last, if accepted { chosen as usize } else { last });
            last -= usize::from(accepted);
        }
    }
    Ok(())
}

/// Makes the last `count` items the same as after `random.seed(seed); random.shuffle(items)`. Without a
/// seed, they are unpredictable.
pub fn shuffle_last<T>(items: &mut [T], count: usize, seed: Option<u64>) -> Result<()> {
    fn shuffle_with<T>(items: &mut [T], count: usize, mut next_word: impl FnMut() -> u32) {
        let Ok(()) = replay(items, count, |words| {
            words.fill_with(&mut next_word);
            Ok::<(), Infallible>(())
        });
    }
    if let Some(seed) = seed {
        let key = [seed as u32, (seed >> 32) as u32];
        let mut twister = Mt::new_with_key(key.into_iter().take(if key[1] == 0 { 1 } else { 2 }));
        shuffle_with(items, count, || twister.next_u32());
    } else {
        with_threads_generator(|generator| shuffle_with(items, count, || generator.next_u32()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_order_that_cpython_gives() {
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        let mut partly = items;
        shuffle_last(&mut items, 10, Some(42)).unwrap();
        assert_eq!(items, [7, 3, 2, 8, 5, 6, 9, 4, 0, 1]);
        shuffle_last(&mut partly, 3, Some(42)).unwrap();
        assert_eq!(partly[7..], items[7..]);
    }
}
