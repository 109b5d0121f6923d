//! The caller's request: which puzzles qualify.

use super::candidates::{Hands, Targets};
use super::difficulty::{Band, is_usual_game};
use super::puzzle::Puzzle;
use super::tiles::Tiles;
use crate::common::error::{Result, invalid};
use crate::common::number::{LIMIT, Number};
use crate::common::parallel::StopCheck;
use crate::game24::limits::MOST_CARDS;
use crate::game24::rules::Rules;
use crate::game24::solver::find;

#[derive(Debug, Clone)]
pub struct Order {
    pub size: usize,
    pub cards: Cards,
    pub targets: Targets,
    pub rules: Rules,
    /// With `None`, both solvable and unsolvable puzzles qualify.
    pub solvable: Option<bool>,
    pub difficulty: Option<Band>,
}

/// Where the cards come from.
#[derive(Debug, Clone)]
pub enum Cards {
    Range {
        low: i64,
        high: i64,
    },
    /// `large` says how many of a hand's tiles are above 10.
    Tiles {
        tiles: Tiles,
        large: Option<usize>,
    },
}

impl Order {
    /// The hands to draw from, or an error if the options are out of range or contradict each other.
    pub(super) fn hands(&self) -> Result<Hands> {
        let size = self.size;
        if !(1..=MOST_CARDS).contains(&size) {
            return Err(invalid!("size must be from 1 to {MOST_CARDS}, not {size}"));
        }
        if self.targets.count() == 0 {
            return Err(invalid!("the range of targets is empty"));
        }
        if self.difficulty.is_some() && (!(2..=6).contains(&size) || self.solvable == Some(false)) {
            return Err(invalid!("difficulty applies only to solvable puzzles of 2 to 6 cards"));
        }
        match self.cards {
            Cards::Range { low, high } if low < 0 || low > high || high > LIMIT => Err(invalid!(
                "cards from low={low} to high={high} cannot be dealt: 0 <= low <= high <= 10**18 must hold"
            )),
            Cards::Range { low, high } => Ok(Hands::of_range(low as u64, high as u64, size as u64)),
            Cards::Tiles { ref tiles, large } => tiles.hands(size, large).map(Hands::Tiles),
        }
    }

    /// Whether every puzzle is of four cards of 1..13, with the target 24.
    pub(super) fn is_usual_game(&self) -> bool {
        let ends = match &self.cards {
            Cards::Range { low, high } => Some((low, high)),
            Cards::Tiles { tiles, .. } => tiles.all().first().zip(tiles.all().last()),
        };
        let is_usual = |(&low, &high)| is_usual_game(&[low, low, high, high], &self.targets.get(0));
        self.size == 4 && self.targets.count() == 1 && ends.is_some_and(is_usual)
    }

    /// How many candidates in a row may fail before sampling gives up. Larger hands are slower to solve, so
    /// they get fewer tries.
    pub(super) fn most_misses(&self) -> usize {
        match (self.size, self.solvable) {
            (..=5, _) => 100_000,
            (6, _) | (_, Some(false)) => 10_000,
            (7, _) => 1000,
            _ => 100,
        }
    }

    /// The puzzle with these cards and this target, if it qualifies. Its difficulty is not checked here.
    #[inline]
    pub(super) fn puzzle(
        &self,
        sorted: &[Number],
        target: Number,
        stop: &StopCheck,
    ) -> Result<Option<Puzzle>> {
        if !self.rules.use_all && sorted.contains(&target) {
            return Ok(None);
        }
        let tree = find(sorted, &target, self.rules, stop)?;
        let wanted = self.difficulty.map(|_| true).or(self.solvable);
        Ok(wanted.is_none_or(|solvable| solvable == tree.is_some()).then(|| Puzzle {
            cards: sorted.iter().filter_map(Number::as_whole).collect(),
            target,
            solution: tree.map(|tree| tree.to_expression(sorted, self.rules)),
        }))
    }
}
