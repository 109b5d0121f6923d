//! The caller's request: which puzzles qualify.

use super::candidates::{HandSpace, Targets};
use super::difficulty::{Band, is_usual_game};
use super::puzzle::Puzzle;
use super::tiles::Tiles;
use crate::common::error::{Result, invalid};
use crate::common::index::to_usize;
use crate::common::notation::NumberList;
use crate::common::number::{LIMIT, Number};
use crate::common::parallel::StopCheck;
use crate::game24::limits::{Limit, MOST_CARDS};
use crate::game24::questions::solve;
use crate::game24::rules::Rules;
use crate::game24::solver::find;

#[derive(Debug, Clone)]
pub struct PuzzleRequest {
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

impl PuzzleRequest {
    /// The hands to draw from, or an error if the options are out of range or contradict each other.
    pub(super) fn hands(&self) -> Result<HandSpace> {
        let size = self.size;
        if !(1..=MOST_CARDS).contains(&size) {
            return Err(invalid!(
                "size must be from 1 to {MOST_CARDS}, not {size}"
                    | "size 必须是 1 到 {MOST_CARDS}，不能是 {size}"
            ));
        }
        Limit::SOLVE.under(self.rules).admit(size)?;
        self.difficulty.map(|_| self.rules.basic_for("difficulty")).transpose()?;
        if self.targets.count() == 0 {
            return Err(invalid!("the range of targets is empty" | "目标数的范围是空的：请把小的数写在前面"));
        }
        if self.difficulty.is_some() && (!(2..=6).contains(&size) || self.solvable == Some(false)) {
            return Err(invalid!(
                "difficulty applies only to solvable puzzles of 2 to 6 cards"
                    | "只有 2 到 6 张牌的有解题目才分难度"
            ));
        }
        match self.cards {
            Cards::Range { low, high } if low < 0 || low > high || high > LIMIT => Err(invalid!(
                "cards from low={low} to high={high} cannot be dealt: 0 <= low <= high <= 10**18 must hold"
                    | "不能从 {low} 到 {high} 发牌：low 不能小于 0，也不能大于 high"
            )),
            Cards::Range { low, high } => Ok(HandSpace::of_range(low as u64, high as u64, size as u64)),
            Cards::Tiles { ref tiles, large } => tiles.hands(size, large).map(HandSpace::Tiles),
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
            (..=5, _) if self.rules.basic().is_none() => 10_000,
            (..=5, _) => 100_000,
            (6, _) | (_, Some(false)) => 10_000,
            (7, _) => 1000,
            _ => 100,
        }
    }

    /// In how many orders a hand is tried.
    fn orders(&self) -> u64 {
        if self.rules.wider.ordered { (1..=self.size as u64).product() } else { 1 }
    }

    /// How many candidates each hand gives: one for each target, in each order that counts.
    pub(super) fn variants(&self) -> u64 {
        self.targets.count().saturating_mul(self.orders())
    }

    /// The puzzle that is this variant of these cards, if it qualifies. Its difficulty is not checked here.
    #[inline]
    pub(super) fn puzzle(&self, sorted: &[Number], variant: u64, stop: &StopCheck) -> Result<Option<Puzzle>> {
        let target =
            self.targets.get(if self.rules.wider.ordered { variant / self.orders() } else { variant });
        if !self.rules.use_all && sorted.contains(&target) {
            return Ok(None);
        }
        let wanted = self.difficulty.map(|_| true).or(self.solvable);
        let qualifies = |is_solvable| wanted.is_none_or(|wanted| wanted == is_solvable);
        let whole = |cards: &[Number]| cards.iter().filter_map(Number::as_whole).collect();
        if let Some(basic) = self.rules.basic() {
            let tree = find(sorted, &target, basic, stop)?;
            return Ok(qualifies(tree.is_some()).then(|| Puzzle {
                cards: whole(sorted),
                target,
                solution: tree.map(|tree| tree.to_expression(sorted, basic)),
            }));
        }
        let Some(cards) = in_order(sorted, variant % self.orders()) else { return Ok(None) };
        let solution = solve(&cards, &target, self.rules, stop)?;
        Ok(qualifies(solution.is_some()).then(|| Puzzle { cards: whole(&cards), target, solution }))
    }
}

/// The permutation of the cards that has this `number`. It is `None` if it only swaps equal cards of an earlier
/// one, so that every different row of cards is drawn equally often.
fn in_order(sorted: &[Number], mut number: u64) -> Option<NumberList> {
    let (mut rest, mut cards) = (sorted.to_vec(), NumberList::new());
    while !rest.is_empty() {
        let at = to_usize(number % rest.len() as u64);
        if at > 0 && rest[at - 1] == rest[at] {
            return None;
        }
        number /= rest.len() as u64;
        cards.push(rest.remove(at));
    }
    Some(cards)
}
