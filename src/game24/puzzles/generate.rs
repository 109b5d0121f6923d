//! Makes puzzles to order.

use super::candidates::{Candidates, Targets};
use super::difficulty::{Band, difficulty};
use super::puzzle::Puzzle;
use crate::common::error::{Result, ensure_room, invalid};
use crate::common::number::{LIMIT, Number};
use crate::common::parallel::StopCheck;
use crate::common::seed::seed_or_fresh;
use crate::common::unique_list::UniqueList;
use crate::game24::limits::MOST_CARDS;
use crate::game24::rules::Rules;
use crate::game24::solver::find;

/// Which puzzles qualify.
#[derive(Debug, Clone)]
pub struct Order {
    pub size: usize,
    pub low: i64,
    pub high: i64,
    pub targets: Targets,
    pub rules: Rules,
    /// With `None`, both solvable and unsolvable puzzles qualify.
    pub solvable: Option<bool>,
    pub difficulty: Option<Band>,
}

/// Up to this many candidates are all tried, so that an error can say how many qualify.
const MOST_LISTED: u64 = 100_000;
/// A puzzle with its Python object and its entry in the list that finds repeats.
const BYTES_A_PUZZLE: usize = 600;

impl Order {
    fn validate(&self) -> Result<()> {
        let Self { size, low, high, .. } = *self;
        if !(1..=MOST_CARDS).contains(&size) {
            return Err(invalid!("size must be from 1 to {MOST_CARDS}, not {size}"));
        }
        if low < 0 || low > high || high > LIMIT {
            return Err(invalid!(
                "cards from low={low} to high={high} cannot be dealt: 0 <= low <= high <= 10**18 must hold"
            ));
        }
        if self.targets.count() == 0 {
            return Err(invalid!("the range of targets is empty"));
        }
        let is_24 = self.targets.count() == 1 && self.targets.get(0) == Number::whole(24);
        let is_standard = Rules { faces: Rules::STANDARD.faces, ..self.rules } == Rules::STANDARD;
        if self.difficulty.is_some()
            && !(size == 4 && low >= 1 && high <= 13 && is_24 && is_standard && self.solvable != Some(false))
        {
            return Err(invalid!(
                "difficulty applies only to solvable hands of four cards of 1..13, with target 24 and the standard rules"
            ));
        }
        Ok(())
    }

    /// How many candidates in a row may fail before sampling gives up: fewer where each takes longer.
    fn most_misses(&self) -> u64 {
        match (self.size, self.solvable) {
            (..=5, _) => 100_000,
            (6, _) | (_, Some(false)) => 10_000,
            (7, _) => 1000,
            _ => 100,
        }
    }

    #[inline]
    fn puzzle(&self, sorted: &[Number], target: Number, stop: &StopCheck) -> Result<Option<Puzzle>> {
        if !self.rules.use_all && sorted.contains(&target) {
            return Ok(None);
        }
        let tree = find(sorted, &target, self.rules, stop)?;
        let qualifies = match self.difficulty {
            Some(band) => tree.is_some() && difficulty(sorted)?.map(Band::of) == Some(band),
            None => self.solvable.is_none_or(|solvable| solvable == tree.is_some()),
        };
        Ok(qualifies.then(|| Puzzle {
            cards: sorted.iter().filter_map(Number::as_whole).collect(),
            target,
            solution: tree.map(|tree| tree.to_expression(sorted, self.rules)),
        }))
    }
}

/// `count` different puzzles, uniform over those that qualify. A smaller count gives the first of them.
pub fn generate(count: usize, order: &Order, seed: Option<u64>, stop: &StopCheck) -> Result<Vec<Puzzle>> {
    order.validate()?;
    let values = (order.high - order.low + 1) as u64;
    let mut candidates =
        Candidates::new(order.size as u64, values, order.targets.count(), seed_or_fresh(seed)?);
    let total = candidates.total();
    let too_few = |found: String| {
        invalid!("{count} puzzles were asked for, but {found}: ask for fewer, or widen low..high or target")
    };
    if total > MOST_LISTED && count as u64 > total {
        return Err(too_few(format!("there are only {total} pairs of cards and target")));
    }
    let most = count.min(usize::try_from(total).unwrap_or(usize::MAX));
    ensure_room(most, BYTES_A_PUZZLE, "puzzles")?;

    let (mut kept, mut misses, most_misses) = (UniqueList::with_capacity(most), 0, order.most_misses());
    while kept.items().len() < count {
        stop.tick(16)?;
        let (hand, target) =
            candidates.draw().ok_or_else(|| too_few(format!("only {} qualify", kept.items().len())))?;
        let cards = hand.map(|card| Number::whole(order.low + card as i64));
        let puzzle = order.puzzle(&cards[..order.size], order.targets.get(target), stop)?;
        misses = if puzzle.is_some_and(|puzzle| kept.insert(puzzle)) { 0 } else { misses + 1 };
        if total > MOST_LISTED && misses == most_misses {
            return Err(too_few(format!(
                "only {} were found before {misses} candidates in a row failed",
                kept.items().len()
            )));
        }
    }
    Ok(kept.into_items())
}
