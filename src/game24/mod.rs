//! The 24 game and Countdown, in exact arithmetic.
//!
//! The `checker` and the maker of `puzzles` both build on the `solver`. The files beside them hold what
//! all three share.

mod checker;
mod expression;
mod limits;
mod printing;
mod puzzles;
mod rules;
mod solver;

pub use checker::{Finding, Progress, Reason, Stored, Verdict, check, extract, grade, solution_index};
pub use expression::{Expression, Step};
pub use limits::{Limit, MOST_CARDS};
pub use printing::Style;
pub use puzzles::{
    Band, Cards, FEATURE_NAMES, Order, Puzzle, Targets, Tiles, difficulty, generate, solution_features,
};
pub use rules::{Operators, Rules};
pub use solver::{Window, closest, solutions, solvable, solve, targets, targets_many};
