//! Cards and a target.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::common::error::{Result, invalid};
use crate::common::number::{LIMIT, Number};
use crate::common::unique_list::Keyed;
use crate::game24::expression::Expression;
use crate::game24::limits::MOST_CARDS;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    /// Sorted, unless their order counts.
    pub(super) cards: Box<[i64]>,
    pub target: Number,
    pub solution: Option<Expression>,
}

impl Puzzle {
    pub fn new(
        mut cards: Vec<i64>,
        target: Number,
        solution: Option<Expression>,
        ordered: bool,
    ) -> Result<Self> {
        if cards.len() > MOST_CARDS || cards.iter().any(|card| !(0..=LIMIT).contains(card)) {
            return Err(invalid!("cards must be up to {MOST_CARDS} ints from 0 to 10**18, not {cards:?}"));
        }
        if !ordered {
            cards.sort_unstable();
        }
        Ok(Self { cards: cards.into(), target, solution })
    }

    pub fn cards(&self) -> &[i64] {
        &self.cards
    }
}

/// Two puzzles with the same cards and target count as the same, even if they hold different solutions.
impl Keyed for Puzzle {
    fn key(&self) -> u64 {
        FixedState::default().hash_one((&self.cards, &self.target))
    }

    fn is_same(&self, other: &Self) -> bool {
        self.cards == other.cards && self.target == other.target
    }
}
