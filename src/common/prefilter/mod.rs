//! Quick tests that rule out most unsolvable hands before an exact search runs.
//!
//! A filter may pass an unsolvable hand, but never rejects a solvable hand.

pub mod four_cards;
pub mod magnitudes;
