//! Quick tests that rule out most unsolvable hands before an exact search runs.
//!
//! A filter may pass a hand that has no solution, but never rejects one that has.

pub mod four_cards;
pub mod magnitudes;
