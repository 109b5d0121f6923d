//! Makes puzzles to order.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::difficulty::{Band, difficulty};
use super::expression::Expression;
use super::find::{find, needs_big_integers};
use super::limits::MOST_CARDS;
use super::rules::Rules;
use super::spaces::{Space, Targets};
use crate::common::error::{Result, ensure_room, invalid};
use crate::common::number::{LIMIT, Number};
use crate::common::seed::seed_or_fresh;
use crate::common::work::Pulse;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub cards: Box<[i64]>,
    pub target: Number,
    pub solution: Option<Expression>,
}

/// Which puzzles qualify.
#[derive(Debug, Clone)]
pub struct Order {
    pub size: usize,
    pub low: i64,
    pub high: i64,
    pub targets: Targets,
    pub rules: Rules,
    /// `None` takes both kinds.
    pub solvable: Option<bool>,
    pub difficulty: Option<Band>,
}

/// A space of up to this many candidates is tried to its end.
const MOST_LISTED: u64 = 100_000;
/// With its Python object, and its entry among the candidates kept.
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

    /// The run of candidates that may fail before sampling gives up. It shrinks as failing gets dearer.
    fn most_misses(&self) -> u64 {
        let usual = match (self.size, self.solvable) {
            (..=5, _) => 100_000,
            (6, _) | (_, Some(false)) => 10_000,
            (7, _) => 500,
            _ => 25,
        };
        let highest = vec![Number::whole(self.high); self.size];
        // One target of 0 is slow, but says nothing of the rest.
        let mut ends = [0, self.targets.count() - 1]
            .into_iter()
            .map(|index| self.targets.get(index))
            .filter(|target| *target != Number::ZERO);
        if ends.any(|target| needs_big_integers(&highest, &target, self.rules)) {
            (usual / 100).max(10)
        } else {
            usual
        }
    }

    #[inline]
    fn puzzle(&self, sorted: &[Number], target: Number, pulse: &Pulse) -> Result<Option<Puzzle>> {
        if !self.rules.use_all && sorted.contains(&target) {
            return Ok(None);
        }
        let sketch = find(sorted, &target, self.rules, pulse)?;
        let qualifies = match self.difficulty {
            Some(band) => sketch.is_some() && difficulty(sorted)?.map(Band::of) == Some(band),
            None => self.solvable.is_none_or(|solvable| solvable == sketch.is_some()),
        };
        Ok(qualifies.then(|| Puzzle {
            cards: sorted.iter().filter_map(Number::as_whole).collect(),
            target,
            solution: sketch.map(|sketch| sketch.to_expression(sorted, self.rules)),
        }))
    }
}

/// Puzzles in the order in which they came, no two with the same cards and target.
struct Different {
    puzzles: Vec<Puzzle>,
    /// Places in `puzzles`. A set of the cards themselves would outgrow the cache ten times sooner.
    places: HashTable<usize>,
    hasher: RandomState,
}

impl Different {
    fn with_capacity(most: usize) -> Self {
        let (puzzles, places) = (Vec::with_capacity(most), HashTable::with_capacity(most));
        Self { puzzles, places, hasher: RandomState::default() }
    }

    /// Whether `puzzle` was new.
    fn add(&mut self, puzzle: Puzzle) -> bool {
        let hash = |puzzle: &Puzzle| self.hasher.hash_one((&puzzle.cards, &puzzle.target));
        let is_same = |other: &Puzzle| other.cards == puzzle.cards && other.target == puzzle.target;
        let entry =
            self.places.entry(hash(&puzzle), |&at| is_same(&self.puzzles[at]), |&at| hash(&self.puzzles[at]));
        let Entry::Vacant(entry) = entry else { return false };
        entry.insert(self.puzzles.len());
        self.puzzles.push(puzzle);
        true
    }
}

/// `count` different puzzles, uniform over those that qualify. A smaller count gives the first of them.
pub fn generate(count: usize, order: &Order, seed: Option<u64>, pulse: &Pulse) -> Result<Vec<Puzzle>> {
    order.validate()?;
    let values = (order.high - order.low + 1) as u64;
    let mut space = Space::new(order.size as u64, values, order.targets.count(), seed_or_fresh(seed)?);
    let total = space.total();
    let too_few = |found: String| {
        invalid!("{count} puzzles were asked for, but {found}: ask for fewer, or widen low..high or target")
    };
    if total > MOST_LISTED && count as u64 > total {
        return Err(too_few(format!("there are only {total} pairs of cards and target")));
    }
    let most = count.min(usize::try_from(total).unwrap_or(usize::MAX));
    ensure_room(most, BYTES_A_PUZZLE, "puzzles")?;

    let (mut kept, mut misses, most_misses) = (Different::with_capacity(most), 0, order.most_misses());
    while kept.puzzles.len() < count {
        pulse.beat(16)?;
        let (hand, target) =
            space.draw().ok_or_else(|| too_few(format!("only {} qualify", kept.puzzles.len())))?;
        let cards = hand.map(|card| Number::whole(order.low + card as i64));
        let puzzle = order.puzzle(&cards[..order.size], order.targets.get(target), pulse)?;
        misses = if puzzle.is_some_and(|puzzle| kept.add(puzzle)) { 0 } else { misses + 1 };
        if total > MOST_LISTED && misses == most_misses {
            return Err(too_few(format!(
                "only {} were found before {misses} candidates in a row failed",
                kept.puzzles.len()
            )));
        }
    }
    Ok(kept.puzzles)
}
