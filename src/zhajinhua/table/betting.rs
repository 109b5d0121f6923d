//! How a table bets.

use std::ops::{Deref, RangeInclusive};

use itertools::Itertools;

use crate::common::error::{Result, invalid};
use crate::common::text::choose;
use crate::zhajinhua::category::Category;
use crate::zhajinhua::rules::choice;

choice! {
    /// Who may be compared against.
    Compare { Anyone "anyone", LastTwo "last_two", Sideshow "sideshow" }
}

choice! {
    /// Who starts the next hand.
    First { Next "next", Winner "winner", AfterWinner "after_winner" }
}

/// What [`Betting::new`] takes. `stakes`, `pot_limit` and `bonus` count antes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct BettingOptions {
    pub ante: u64,
    pub stakes: Vec<u64>,
    pub jumps: bool,
    pub compare: Compare,
    pub compare_from: u64,
    pub compare_cost: u64,
    pub blind_rounds: u64,
    pub max_rounds: u64,
    pub pot_limit: Option<u64>,
    pub all_in: bool,
    /// By category, what each of the others pays to a winner with such a hand.
    pub bonus: [u64; Category::ALL.len()],
    pub first: First,
    pub look_to_compare: bool,
    /// The name of the preset that ranks the hands, where a table is given no rules of its own.
    pub rules: &'static str,
}

impl BettingOptions {
    // With these, no price overflows.
    pub const ANTES: RangeInclusive<u64> = 1..=1_000_000_000;
    pub const STAKES: RangeInclusive<u64> = 1..=1_000_000;
    pub const COMPARE_COSTS: RangeInclusive<u64> = 1..=100;
    pub const POT_LIMITS: RangeInclusive<u64> = 1..=1_000_000_000;
    pub const BONUSES: RangeInclusive<u64> = 0..=1_000_000;
    pub const MOST_STAKES: usize = 100;
    pub const MOST_ROUNDS: u64 = 10_000;

    pub fn standard() -> Self {
        Self {
            ante: 1,
            stakes: vec![1, 2, 5, 10],
            jumps: true,
            compare: Compare::Anyone,
            compare_from: 2,
            compare_cost: 2,
            blind_rounds: 0,
            max_rounds: 20,
            pot_limit: None,
            all_in: true,
            bonus: [0; Category::ALL.len()],
            first: First::Next,
            look_to_compare: false,
            rules: "standard",
        }
    }

    /// Whether the same bets are on offer, in antes. The other options may differ.
    pub fn plays_a_hand_like(&self, other: &Self) -> bool {
        let bets = |Self {
                        jumps,
                        compare,
                        compare_from,
                        compare_cost,
                        blind_rounds,
                        max_rounds,
                        pot_limit,
                        look_to_compare,
                        ..
                    }: &Self| {
            (
                *jumps,
                *compare,
                *compare_from,
                *compare_cost,
                *blind_rounds,
                *max_rounds,
                *pot_limit,
                *look_to_compare,
            )
        };
        self.stakes == other.stakes && bets(self) == bets(other)
    }

    pub fn has_bonus(&self) -> bool {
        self.bonus.iter().any(|&antes| antes > 0)
    }
}

/// Options that are known to be in range.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Betting(BettingOptions);

impl Deref for Betting {
    type Target = BettingOptions;

    fn deref(&self) -> &BettingOptions {
        &self.0
    }
}

impl Betting {
    pub fn new(options: BettingOptions) -> Result<Self> {
        let stakes = &options.stakes;
        if !(1..=BettingOptions::MOST_STAKES).contains(&stakes.len())
            || stakes.iter().tuple_windows().any(|(a, b)| a >= b)
        {
            return Err(invalid!(
                "stakes must be 1 to {} numbers, each above the last, not {stakes:?}"
                    | "stakes 必须是 1 到 {} 个从小到大的数，不能是 {stakes:?}",
                BettingOptions::MOST_STAKES
            ));
        }
        let ranges = [
            ("ante", options.ante, BettingOptions::ANTES),
            ("each of stakes", stakes[0], BettingOptions::STAKES),
            ("each of stakes", stakes[stakes.len() - 1], BettingOptions::STAKES),
            ("compare_from", options.compare_from, 1..=BettingOptions::MOST_ROUNDS),
            ("compare_cost", options.compare_cost, BettingOptions::COMPARE_COSTS),
            ("blind_rounds", options.blind_rounds, 0..=BettingOptions::MOST_ROUNDS),
            ("max_rounds", options.max_rounds, 1..=BettingOptions::MOST_ROUNDS),
            ("pot_limit", options.pot_limit.unwrap_or(1), BettingOptions::POT_LIMITS),
            ("a bonus", options.bonus.into_iter().max().unwrap_or(0), BettingOptions::BONUSES),
        ];
        match ranges.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((name, value, range)) => Err(invalid!(
                "{name} must be an int from {} to {}, not {value}"
                    | "{name} 必须是 {} 到 {} 的整数，不能是 {value}",
                range.start(),
                range.end()
            )),
            None => Ok(Self(options)),
        }
    }

    pub fn named(name: &str) -> Result<Self> {
        let british = BettingOptions { compare_from: 1, all_in: false, ..BettingOptions::standard() };
        let teen_patti = BettingOptions {
            stakes: (0..8).map(|doublings| 1 << doublings).collect(),
            jumps: false,
            compare: Compare::Sideshow,
            compare_cost: 1,
            pot_limit: Some(1024),
            rules: "teen_patti",
            ..british.clone()
        };
        let brag = BettingOptions {
            stakes: (1..=10).collect(),
            compare: Compare::LastTwo,
            rules: "brag",
            ..british
        };
        choose(
            "betting",
            name,
            &[("standard", BettingOptions::standard()), ("teen_patti", teen_patti), ("brag", brag)],
        )
        .map(Self)
    }

    /// The stake with this place in `stakes`, in chips.
    #[inline]
    pub fn stake(&self, level: u8) -> u64 {
        self.stakes[usize::from(level)] * self.ante
    }
}
