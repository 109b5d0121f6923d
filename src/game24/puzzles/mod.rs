//! Makes puzzles, and grades them.

mod candidates;
mod difficulty;
mod difficulty_fit;
mod features;
mod generate;
mod puzzle;
mod request;
mod tiles;

pub use candidates::Targets;
pub use difficulty::{Band, difficulty, has_a_difficulty, solution_features};
pub use features::FEATURE_NAMES;
pub use generate::generate;
pub use puzzle::Puzzle;
pub use request::{Cards, PuzzleRequest};
pub use tiles::Tiles;
