//! Turns 64 bits into an index. In a browser a `usize` has 32, and `as` would wrap 2^32 round to 0.
//!
//! `make lint` refuses such casts.

/// A number that is too large becomes `usize::MAX`, which is past the end of anything.
#[inline(always)]
pub fn to_usize(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}
