//! Judges typed answers, and finds them in long replies.
//!
//! Each part stands on those before it:
//!
//! 1. `tokens` cuts text into numbers, signs and words.
//! 2. `formulas` finds and parses the formulas among them, and `claims` the claims of no solution.
//! 3. `marks` finds what a reply marks as its answer, and leaves out its thinking.
//! 4. `answer` picks the one that counts. It never asks which is right.
//! 5. `judge` gives the verdict on an answer.
//!
//! `grade` hands what `answer` finds to the `judge`.

mod answer;
mod arrangement;
mod claims;
mod fault;
mod formulas;
mod grade;
mod judge;
mod marks;
mod task;
mod tokens;

pub use fault::Reason;
pub use grade::{extract, grade};
pub use judge::{Finding, Progress, Stored, Verdict, check, check_steps, solution_index};
