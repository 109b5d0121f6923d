//! Judges typed answers.
//!
//! `reading` turns text into formulas. `check` hands one `formula`, or the `equation`s of `working`, on
//! to be judged, and `wording` puts a `fault` into words. `grading` finds the answer in a long reply.

mod arrangement;
mod check;
mod equation;
mod fault;
mod formula;
mod grading;
mod reading;
mod steps;
mod verdict;
mod wording;
mod working;

pub use check::{check, solution_index};
pub use fault::Reason;
pub use grading::grade;
pub use reading::extract;
pub use verdict::{Finding, Progress, Stored, Verdict};
