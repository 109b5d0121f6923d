//! A table's rules.

use std::ops::{Deref, RangeInclusive};

use itertools::Itertools;

use super::card::{Card, CardSet};
use super::category::Category::{self, Flush, HighCard, Pair, Straight, StraightFlush, Trips};
use crate::common::error::{Result, invalid};
use crate::common::notation::rank_name;

/// Defines the enum for an option whose value is one of a few words.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $word:literal),* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const NAMED: &[(&str, Self)] = &[$(($word, Self::$variant)),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $word),* }
            }
        }
    };
}
pub(super) use choice;

choice! {
    /// Where A-2-3 stands among the straights.
    A23 { None "none", Lowest "lowest", Second "second", Highest "highest" }
}
choice! {
    /// What a 2-3-5 that is no flush beats.
    Special235 { Off "off", Trips "trips", Aces "aces" }
}
choice! {
    /// Which hands have their ties broken by suit.
    SuitTies { None "none", Straights "straights", All "all" }
}

/// The categories that exist, best first, padded with high card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct CategoryOrder([Category; 6]);

impl CategoryOrder {
    pub fn new(best_first: &[Category]) -> Result<Self> {
        if let Some(repeated) = best_first.iter().duplicates().next() {
            return Err(invalid!("order names '{}' twice" | "order 里 '{}' 出现了两次", repeated.name()));
        }
        if best_first.last() != Some(&HighCard) {
            return Err(invalid!(
                "order must end with 'high_card', which every hand fits"
                    | "order 的最后一项必须是 'high_card'"
            ));
        }
        Ok(Self(std::array::from_fn(|place| best_first.get(place).copied().unwrap_or(HighCard))))
    }

    pub(super) fn at(self, place: u8) -> Category {
        self.0[usize::from(place)]
    }

    pub fn best_first(self) -> impl Iterator<Item = Category> {
        self.0.into_iter().dedup()
    }
}

pub const RANKS: RangeInclusive<u8> = 2..=14;

fn within(name: &str, value: u8, range: RangeInclusive<u8>) -> Result<()> {
    let refusal = || {
        invalid!(
            "{name} must be an int from {} to {}, not {value}"
                | "{name} 必须是 {} 到 {} 的整数，不能是 {value}",
            range.start(),
            range.end()
        )
    };
    range.contains(&value).then_some(()).ok_or_else(refusal)
}

/// A set of [`RANKS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ranks(u16);

impl Ranks {
    pub fn of(ranks: &[u8]) -> Result<Self> {
        let add = |set: Self, &rank: &u8| within("a rank", rank, RANKS).map(|()| Self(set.0 | 1 << rank));
        ranks.iter().try_fold(Self(0), add)
    }

    pub fn highest_first(self) -> impl Iterator<Item = u8> {
        (2..=14).rev().filter(move |rank| self.0 >> rank & 1 == 1)
    }
}

/// Options that are known to be in range and to agree with each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules(RuleOptions);

impl Deref for Rules {
    type Target = RuleOptions;

    fn deref(&self) -> &RuleOptions {
        &self.0
    }
}

/// What [`Rules::new`] takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RuleOptions {
    pub order: CategoryOrder,
    pub a23: A23,
    pub special_235: Special235,
    pub top_trips: Option<u8>,
    pub suit_ties: SuitTies,
    pub lowest_rank: u8,
    pub jokers: u8,
    pub wild_ranks: Ranks,
    pub reverse: bool,
}

impl RuleOptions {
    pub const LOWEST_RANKS: RangeInclusive<u8> = 2..=10;
    pub const JOKERS: RangeInclusive<u8> = 0..=2;

    pub const STANDARD: Self = Self {
        order: CategoryOrder([Trips, StraightFlush, Flush, Straight, Pair, HighCard]),
        a23: A23::Lowest,
        special_235: Special235::Off,
        top_trips: None,
        suit_ties: SuitTies::None,
        lowest_rank: 2,
        jokers: 0,
        wild_ranks: Ranks(0),
        reverse: false,
    };
    const TEEN_PATTI: Self = Self {
        order: CategoryOrder([Trips, StraightFlush, Straight, Flush, Pair, HighCard]),
        a23: A23::Second,
        ..Self::STANDARD
    };

    const PRESETS: [(&str, Self); 8] = [
        ("standard", Self::STANDARD),
        (
            "script",
            Self {
                order: CategoryOrder([Trips, StraightFlush, Straight, Pair, HighCard, HighCard]),
                a23: A23::None,
                ..Self::STANDARD
            },
        ),
        (
            "article",
            Self { a23: A23::None, top_trips: Some(2), suit_ties: SuitTies::Straights, ..Self::STANDARD },
        ),
        ("teen_patti", Self::TEEN_PATTI),
        ("muflis", Self { reverse: true, ..Self::TEEN_PATTI }),
        ("ak47", Self { wild_ranks: Ranks(1 << 14 | 1 << 13 | 1 << 4 | 1 << 7), ..Self::TEEN_PATTI }),
        ("brag", Self { a23: A23::Highest, top_trips: Some(3), ..Self::TEEN_PATTI }),
        (
            "three_card_poker",
            Self {
                order: CategoryOrder([StraightFlush, Trips, Straight, Flush, Pair, HighCard]),
                ..Self::STANDARD
            },
        ),
    ];

    fn validate(self) -> Result<()> {
        within("lowest_rank", self.lowest_rank, Self::LOWEST_RANKS)?;
        within("jokers", self.jokers, Self::JOKERS)?;
        self.top_trips.map_or(Ok(()), |rank| within("top_trips", rank, RANKS))?;
        let conflicts = [
            (self.reverse, "reverse=True, under which 2-3-5 is the best hand already"),
            (self.lowest_rank > 2, "a lowest_rank above 2, which leaves no 2-3-5"),
            (!self.order.0.contains(&Trips), "an order without trips, which leaves it nothing to beat"),
        ];
        if let Some((_, other)) =
            conflicts.into_iter().find(|(applies, _)| *applies && self.special_235 != Special235::Off)
        {
            return Err(invalid!(
                "special_235='{}' cannot go with {other}" | "special_235='{}' 不能和 {other} 一起用",
                self.special_235.name()
            ));
        }
        if self.reverse && (self.jokers > 0 || self.wild_ranks.0 != 0) {
            return Err(invalid!(
                "reverse=True cannot go with wild cards (jokers or wild_ranks): tables differ on what they would stand for"
                    | "reverse=True 不能和百搭牌（jokers 或 wild_ranks）一起用"
            ));
        }
        let mut ranks = self
            .top_trips
            .map(|rank| ("top_trips", rank))
            .into_iter()
            .chain(self.wild_ranks.highest_first().map(|rank| ("wild_ranks", rank)));
        match ranks.find(|&(_, rank)| rank < self.lowest_rank) {
            Some((option, rank)) => Err(invalid!(
                "{option} names {}, which a deck with lowest_rank={} lacks"
                    | "{option} 里有 {}，但 lowest_rank={} 的牌里没有它",
                rank_name(rank),
                self.lowest_rank
            )),
            None => Ok(()),
        }
    }
}

impl Rules {
    pub const STANDARD: Self = Self(RuleOptions::STANDARD);

    pub fn new(options: RuleOptions) -> Result<Self> {
        options.validate().map(|()| Self(options))
    }

    /// The named rules, the standard ones first.
    pub fn presets() -> [(&'static str, Self); 8] {
        RuleOptions::PRESETS.map(|(name, options)| (name, Self(options)))
    }

    #[inline]
    pub fn deck(&self) -> CardSet {
        CardSet((1 << (52 + self.jokers)) - (1 << (4 * (self.lowest_rank - 2))))
    }

    /// Refuses rules under which no score can say which hand wins.
    #[inline]
    pub fn ensure_scores(&self) -> Result<()> {
        if self.special_235 == Special235::Off {
            return Ok(());
        }
        Err(invalid!(
            "under special_235 hands have no score, as 2-3-5 beats trips and loses to the rest: \
             use compare(), showdown() or showdown_many()"
        ))
    }

    pub(super) fn is_wild(&self, card: Card) -> bool {
        card.face().is_none_or(|(rank, _)| self.wild_ranks.0 >> rank & 1 == 1)
    }

    /// The deck without `cards`, each of which must be in it once.
    pub fn deck_without(&self, cards: impl IntoIterator<Item = Card>) -> Result<CardSet> {
        cards.into_iter().try_fold(self.deck(), |left, card| {
            match (left.contains(card), card.face(), self.jokers) {
                (true, ..) => Ok(CardSet(left.0 ^ 1 << card.0)),
                _ if self.deck().contains(card) => Err(invalid!(
                    "{card} appears twice, and a deck holds each card once"
                        | "{card} 出现了两次，一副牌里每张牌只有一张"
                )),
                (_, Some(_), _) => Err(invalid!(
                    "{card} is not in the deck: these rules have lowest_rank={}"
                        | "牌堆里没有{card}：这套规则最小的点数是 {}",
                    self.lowest_rank
                )),
                (_, None, 0) => Err(invalid!(
                    "{card} is not in the deck: these rules have no jokers; try Rules(jokers=2)"
                        | "牌堆里没有{card}：这套规则不用王"
                )),
                (_, None, _) => Err(invalid!(
                    "{card} is not in the deck: these rules have one joker, 小王 (52)"
                        | "牌堆里没有{card}：这套规则只用小王"
                )),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_out_of_range_are_refused_and_every_preset_is_in_range() {
        let usual = RuleOptions::STANDARD;
        for options in [
            RuleOptions { jokers: 3, ..usual },
            RuleOptions { lowest_rank: 1, ..usual },
            RuleOptions { lowest_rank: 11, ..usual },
            RuleOptions { top_trips: Some(15), ..usual },
        ] {
            assert!(Rules::new(options).is_err(), "{options:?}");
        }
        assert!(Ranks::of(&[7, 200]).is_err());
        assert!(Rules::presets().iter().all(|(_, rules)| Rules::new(**rules).is_ok()));
    }
}
