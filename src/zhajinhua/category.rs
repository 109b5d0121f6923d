//! The kinds of hand.

use crate::common::error::Result;
use crate::common::text::choose;

/// The discriminants are the values of Python's `Category`, and must never change.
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
    /// In the order of the discriminants.
    pub const ALL: [Self; 6] =
        [Self::HighCard, Self::Pair, Self::Straight, Self::Flush, Self::StraightFlush, Self::Trips];

    pub fn name(self) -> &'static str {
        match self {
            Self::HighCard => "high_card",
            Self::Pair => "pair",
            Self::Straight => "straight",
            Self::Flush => "flush",
            Self::StraightFlush => "straight_flush",
            Self::Trips => "trips",
        }
    }

    pub fn chinese(self) -> &'static str {
        match self {
            Self::HighCard => "单张",
            Self::Pair => "对子",
            Self::Straight => "顺子",
            Self::Flush => "金花",
            Self::StraightFlush => "顺金",
            Self::Trips => "豹子",
        }
    }

    /// The category with this English or Chinese name.
    pub fn named(name: &str) -> Result<Self> {
        let english = Self::ALL.map(|category| (category.name(), category));
        let chinese = Self::ALL.map(|category| (category.chinese(), category));
        let also = [
            ("单子", Self::HighCard),
            ("单牌", Self::HighCard),
            ("三条", Self::Trips),
            ("炸弹", Self::Trips),
            ("同花", Self::Flush),
            ("同花顺", Self::StraightFlush),
            ("散牌", Self::HighCard),
            ("three_of_a_kind", Self::Trips),
            // As Teen Patti and brag call them.
            ("trail", Self::Trips),
            ("prial", Self::Trips),
            ("pure_sequence", Self::StraightFlush),
            ("running_flush", Self::StraightFlush),
            ("colour", Self::Flush),
            ("color", Self::Flush),
            ("sequence", Self::Straight),
            ("run", Self::Straight),
        ];
        choose("a category", name, &[&english[..], &chinese, &also].concat())
    }
}
