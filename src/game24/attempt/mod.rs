//! One player's work on one puzzle, a move at a time.
//!
//! `state` remembers the sound moves, and the `tiles` that they leave on the table. A move is `typed` or
//! `clicked`, and the checker judges both. `hints` goes on from the tiles.

mod clicked;
mod hints;
mod state;
mod tiles;
mod typed;

pub use clicked::Click;
pub use hints::Hint;
pub use state::{Attempt, Reply};
pub use tiles::Tile;
