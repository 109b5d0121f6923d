//! The 24 game and Countdown, in exact arithmetic.
//!
//! `questions` hands each question to the `solver` of the four operations, or to the `wider` search. The
//! `checker` and the maker of `puzzles` build on them, and an `attempt` on the checker. The other files hold what all of these share.

mod attempt;
mod checker;
mod description;
mod expression;
mod limits;
mod operation;
mod printing;
mod puzzles;
mod questions;
mod rules;
mod simplest;
mod solver;
mod wider;

pub use attempt::{Attempt, Click, Hint, Reply, Tile};
pub use checker::{Finding, Progress, Reason, Stored, Verdict, check, extract, grade, solution_index};
pub use description::{Description, describe};
pub use expression::{Expression, Step};
pub use limits::{Limit, MOST_CARDS};
pub use operation::Operation;
pub use printing::Style;
pub use puzzles::{
    Band, Cards, FEATURE_NAMES, Puzzle, PuzzleRequest, Targets, Tiles, difficulty, generate,
    solution_features,
};
pub use questions::{closest, solutions, solvable, solve, targets, targets_many};
pub use rules::{Operators, Rules, Wider};
pub use simplest::simplest;
pub use solver::Window;
