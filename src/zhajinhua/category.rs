//! The kinds of hand.

use crate::common::error::Result;
use crate::common::text::choose;

/// The numbers are public, and never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Category {
    HighCard,
    Pair,
    Straight,
    Flush,
    StraightFlush,
    Trips,
}

impl Category {
    pub const NAMED: [(&str, Self); 6] = [
        ("high_card", Self::HighCard),
        ("pair", Self::Pair),
        ("straight", Self::Straight),
        ("flush", Self::Flush),
        ("straight_flush", Self::StraightFlush),
        ("trips", Self::Trips),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub fn chinese(self) -> &'static str {
        ["单张", "对子", "顺子", "金花", "顺金", "豹子"][self as usize]
    }

    /// The category with this English or Chinese name.
    pub fn named(name: &str) -> Result<Self> {
        let chinese = Self::NAMED.map(|(_, category)| (category.chinese(), category));
        let also = [("单子", Self::HighCard), ("同花", Self::Flush), ("同花顺", Self::StraightFlush)];
        choose("a category", name, &[&Self::NAMED[..], &chinese, &also].concat())
    }
}
