//! Makes puzzles, and grades them.

mod candidates;
mod difficulty;
mod difficulty_fit;
mod generate;
mod puzzle;

pub use candidates::Targets;
pub use difficulty::{Band, FEATURE_NAMES, difficulty, solution_features};
pub use generate::{Order, generate};
pub use puzzle::Puzzle;
