//! The 24 game and Countdown, in exact arithmetic.

mod answer;
mod check;
mod difficulty;
mod difficulty_fit;
mod distinct;
mod expression;
mod find;
mod generate;
mod limits;
mod printing;
mod residue;
mod rules;
mod search;
mod solve;
mod spaces;
mod targets;
mod verdict;

pub use answer::extract;
pub use check::check;
pub use difficulty::{Band, FEATURE_NAMES, difficulty, solution_features};
pub use distinct::solutions;
pub use expression::{Expression, Step};
pub use generate::{Order, Puzzle, generate};
pub use limits::{Limit, MOST_CARDS};
pub use printing::Style;
pub use rules::{Operators, Rules};
pub use solve::{closest, solvable, solve};
pub use spaces::Targets;
pub use targets::{Window, targets, targets_many};
pub use verdict::{Reason, Verdict, Wording};
