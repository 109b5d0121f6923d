//! How many cards each question takes.

use super::rules::Rules;
use crate::common::error::{Error, Result, invalid};

/// The most cards that the solver takes.
pub const MOST_CARDS: usize = 8;
/// The most cards that the search under the wider rules takes.
pub const MOST_WIDER_CARDS: usize = 5;

/// The most cards that a question takes.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    question: &'static str,
    most: usize,
    /// Whether the question goes to the wider search under the wider rules.
    is_search: bool,
}

impl Limit {
    pub const SOLVE: Self = Self { question: "solving", most: MOST_CARDS, is_search: true };
    pub const CHECK: Self = Self { question: "checking", most: 20, is_search: false };
    pub const CLOSEST: Self = Self { question: "closest", most: 7, is_search: true };
    pub const TARGETS: Self = Self { question: "targets", most: 7, is_search: true };
    pub const SOLUTIONS: Self = Self { question: "solutions", most: 6, is_search: false };
    pub(super) const WIDER: Self = Self {
        question: "a search with powers, factorials, roots, joined digits or a fixed order",
        most: MOST_WIDER_CARDS,
        is_search: true,
    };

    #[inline]
    pub fn under(self, rules: Rules) -> Self {
        if self.is_search && rules.basic().is_none() { Self::WIDER } else { self }
    }

    pub fn most(self) -> usize {
        self.most
    }

    #[inline]
    pub fn admit(self, count: usize) -> Result<()> {
        if (1..=self.most).contains(&count) { Ok(()) } else { Err(self.refusal(count)) }
    }

    #[cold]
    pub fn refusal(self, count: impl std::fmt::Display) -> Error {
        let Self { question, most, .. } = self;
        invalid!(
            "{question} takes 1 to {most} cards, not {count}"
                | "这里只能用 1 到 {most} 张牌，不能是 {count} 张"
        )
    }
}
