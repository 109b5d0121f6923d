//! The subsets of a sorted hand. Subsets with the same card values count as one.

use std::ops::Range;

/// A bit for each card of the sorted hand. Among equal cards, a canonical mask takes the first: in the hand
/// 3 3 8 8, one 3 and one 8 are the cards 0 and 2.
pub type Mask = u8;

#[derive(Debug, Clone, Copy)]
pub struct Subsets {
    pub all: Mask,
    /// A bit for each card that equals the card before it.
    repeats: Mask,
}

impl Subsets {
    #[inline]
    pub fn of<T: PartialEq>(sorted: &[T]) -> Self {
        let repeats = (1..sorted.len()).map(|at| Mask::from(sorted[at] == sorted[at - 1]) << at).sum();
        Self { all: Mask::MAX >> (Mask::BITS as usize - sorted.len()), repeats }
    }

    /// How many cards a solution may use.
    #[inline]
    pub fn sizes(self, use_all: bool) -> Range<u8> {
        let size = SIZES[usize::from(self.all)];
        (if use_all { size } else { 1 })..size + 1
    }

    #[inline]
    pub fn of_size(self, size: u8) -> impl Iterator<Item = Mask> {
        let masks = ((1 << size) - 1..u16::from(self.all) + 1).map(|mask| mask as Mask);
        masks.filter(move |&mask| SIZES[usize::from(mask)] == size && self.gaps(mask) == 0)
    }

    /// The subsets that a solution may use, smallest first.
    pub fn usable(self, use_all: bool) -> impl Iterator<Item = Mask> {
        self.sizes(use_all).flat_map(move |size| self.of_size(size))
    }

    /// Visits each way to split `mask` in two, as (smaller part, larger part). Splits of one card from the
    /// rest come first.
    #[inline(always)]
    pub fn each_split<E>(
        self,
        mask: Mask,
        mut visit: impl FnMut(Mask, Mask) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = SIZES[usize::from(mask)];
        let (mut singles, mut small) = (mask & !self.repeats, if size < 4 { 0 } else { mask });
        // Both kinds of split share one loop, so that `visit`, which is large, is inlined only once.
        loop {
            let part = if singles != 0 {
                let card = 1 << singles.ilog2();
                singles ^= card;
                card
            } else {
                small = small.saturating_sub(1) & mask;
                if small == 0 {
                    return Ok(());
                }
                if !(2..=size / 2).contains(&SIZES[usize::from(small)]) || self.gaps(small) != 0 {
                    continue;
                }
                small
            };
            let rest = self.canonical(mask ^ part);
            if 2 * SIZES[usize::from(part)] < size || part <= rest {
                visit(part, rest)?;
            }
        }
    }

    /// The cards of the hand that are not in `mask`.
    pub fn without(self, mask: Mask) -> Mask {
        self.canonical(self.all ^ mask)
    }

    /// The cards that `mask` skips although it holds the next, equal card. A canonical mask has no gaps.
    #[inline(always)]
    fn gaps(self, mask: Mask) -> Mask {
        (mask & self.repeats) >> 1 & !mask
    }

    /// The canonical mask with the same card values as `mask`.
    #[inline(always)]
    pub fn canonical(self, mut mask: Mask) -> Mask {
        while self.gaps(mask) != 0 {
            mask ^= self.gaps(mask) * 3;
        }
        mask
    }
}

/// The number of cards in each mask. It is a table, as baseline x86-64 has no instruction that counts bits.
pub const SIZES: [u8; 256] = {
    let mut sizes = [0; 256];
    let mut mask = 0;
    while mask < 256 {
        sizes[mask] = mask.count_ones() as u8;
        mask += 1;
    }
    sizes
};

/// The items of `sorted` that `mask` holds.
pub fn pick<T>(sorted: &[T], mask: Mask) -> impl Iterator<Item = &T> {
    sorted.iter().enumerate().filter(move |(at, _)| mask >> at & 1 == 1).map(|(_, item)| item)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn each_split_of_a_hand_with_repeats_comes_once() {
        let hand = ['a', 'a', 'b', 'b'];
        let (subsets, mut splits) = (Subsets::of(&hand), Vec::new());
        let Ok(()) = subsets.each_split::<std::convert::Infallible>(subsets.all, |small, large| {
            splits.push(format!("{} {}", pick(&hand, small).join(""), pick(&hand, large).join("")));
            Ok(())
        });
        assert_eq!(splits, ["b aab", "a abb", "ab ab", "aa bb"]);
        assert_eq!(subsets.usable(false).count(), 8);
    }
}
