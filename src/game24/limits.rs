//! How many cards each question takes.

use crate::common::error::{Error, Result, invalid};

/// The most cards that the solver takes.
pub const MOST_CARDS: usize = 8;

/// The name of a question, and the most cards that it takes.
#[derive(Debug, Clone, Copy)]
pub struct Limit(&'static str, usize);

impl Limit {
    pub const SOLVE: Self = Self("solving", MOST_CARDS);
    pub const CHECK: Self = Self("checking", 20);
    pub const CLOSEST: Self = Self("closest", 7);
    pub const TARGETS: Self = Self("targets", 7);
    pub const SOLUTIONS: Self = Self("solutions", 6);

    pub fn most(self) -> usize {
        self.1
    }

    #[inline]
    pub fn admit(self, count: usize) -> Result<()> {
        if (1..=self.1).contains(&count) { Ok(()) } else { Err(self.refusal(count)) }
    }

    #[cold]
    pub fn refusal(self, count: impl std::fmt::Display) -> Error {
        invalid!("{} takes 1 to {} cards, not {count}", self.0, self.1)
    }
}
