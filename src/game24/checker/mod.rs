//! Judges typed answers.
//!
//! `reading` turns text into an expression, `check` compares that with the cards and the rules, and
//! `wording` puts a `fault` into words.

mod check;
mod fault;
mod reading;
mod verdict;
mod wording;

pub use check::check;
pub use fault::Reason;
pub use reading::extract;
pub use verdict::{Finding, Verdict};
