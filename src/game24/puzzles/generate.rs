//! Makes puzzles to order.

use super::candidates::{Candidates, Hands};
use super::difficulty::{Band, difficulty};
use super::order::{Cards, Order};
use super::puzzle::Puzzle;
use crate::common::error::{Result, ensure_room, invalid};
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::parallel::{StopCheck, Workers};
use crate::common::seed::seed_or_fresh;
use crate::common::unique_list::UniqueList;

/// Up to this many candidates are all tried, so that an error can say how many qualify.
const MOST_LISTED: u64 = 100_000;
const MOST_IN_A_BLOCK: usize = 8192;
/// A puzzle with its Python object and its entry in the list that finds repeats.
const BYTES_A_PUZZLE: usize = 600;

/// `count` different puzzles, uniform over those that qualify. A smaller count gives the first of them.
pub fn generate(count: usize, order: &Order, seed: Option<u64>, workers: &Workers) -> Result<Vec<Puzzle>> {
    let hands = order.hands()?;
    let candidates = Candidates::new(hands.clone(), order.targets.count(), seed_or_fresh(seed)?);
    let total = candidates.total();
    let too_few = |found: String| {
        let cards = if matches!(order.cards, Cards::Range { .. }) { "low..high" } else { "tiles" };
        invalid!("{count} puzzles were asked for, but {found}: ask for fewer, or widen {cards} or target")
    };
    if total > MOST_LISTED && count as u64 > total {
        return Err(too_few(format!("there are only {total} pairs of cards and target")));
    }
    ensure_room(count.min(usize::try_from(total).unwrap_or(usize::MAX)), BYTES_A_PUZZLE, "puzzles")?;

    let bands =
        order.difficulty.filter(|_| count > 0).map(|_| Bands::new(order, hands, workers)).transpose()?;
    let is_wanted = |puzzle: &Puzzle, stop: &StopCheck| {
        Ok(bands.as_ref().map(|bands| bands.of(puzzle, order, stop)).transpose()? == order.difficulty)
    };
    let (puzzles, were_all_tried) = draw(count, order, candidates, workers, is_wanted)?;
    match puzzles.len() {
        found if found == count => Ok(puzzles),
        found if were_all_tried => Err(too_few(format!("only {found} qualify"))),
        found => Err(too_few(format!(
            "only {found} were found before {} candidates in a row failed",
            order.most_misses()
        ))),
    }
}

/// Up to `count` different puzzles, and whether the candidates ran out.
///
/// Candidates are solved in blocks, on many threads, and then taken in their order. So the result is
/// that of trying them one by one.
fn draw(
    count: usize,
    order: &Order,
    mut candidates: Candidates,
    workers: &Workers,
    is_wanted: impl Fn(&Puzzle, &StopCheck) -> Result<bool> + Sync,
) -> Result<(Vec<Puzzle>, bool)> {
    let total = candidates.total();
    let most_misses = if total > MOST_LISTED { order.most_misses() } else { usize::MAX };
    let mut kept = UniqueList::with_capacity(count.min(usize::try_from(total).unwrap_or(usize::MAX)));
    let (mut tried, mut misses) = (0, 0);
    while kept.items().len() < count && misses < most_misses {
        let found = kept.items().len();
        // As many as the puzzles still wanted have taken so far, so that few are solved in vain.
        let likely = (count - found).saturating_mul(tried + 1) / (found + 1);
        let size = likely.clamp(1, MOST_IN_A_BLOCK).min(most_misses - misses);
        let block: Vec<_> = std::iter::from_fn(|| candidates.draw()).take(size).collect();
        if block.is_empty() {
            return Ok((kept.into_items(), true));
        }
        let mut puzzles = vec![None; block.len()];
        let keep_going = |_| (workers.keep_going)(found as f64 / count as f64);
        Workers { threads: workers.threads, keep_going: &keep_going }.fill(
            &mut puzzles,
            0,
            |row, stop| {
                let (cards, target) = (block[row].0.map(|card| Number::whole(card as i64)), block[row].1);
                let Some(puzzle) = order.puzzle(&cards[..order.size], order.targets.get(target), stop)?
                else {
                    return Ok(None);
                };
                Ok(is_wanted(&puzzle, stop)?.then(|| Box::new(puzzle)))
            },
        )?;
        tried += block.len();
        for puzzle in puzzles {
            let is_new = kept.items().len() < count && puzzle.is_some_and(|puzzle| kept.insert(*puzzle));
            misses = if is_new { 0 } else { misses + 1 };
        }
    }
    Ok((kept.into_items(), false))
}

/// A puzzle's difficulty as bits, which sort like it, and then what breaks a tie.
type Grade = (u64, Box<[i64]>, Number);

fn grade(puzzle: &Puzzle, order: &Order, stop: &StopCheck) -> Result<Grade> {
    let cards: NumberList = puzzle.cards.iter().copied().map(Number::whole).collect();
    let difficulty = difficulty(&cards, &puzzle.target, order.rules, stop)?.unwrap_or(1.0);
    Ok((difficulty.to_bits(), puzzle.cards.clone(), puzzle.target.clone()))
}

enum Bands {
    /// For the usual game, whose scale is a share of its hands already.
    OfScale,
    /// The grades at which the second and the last third of the puzzles that qualify begin.
    OfPuzzles(Vec<Grade>),
}

impl Bands {
    /// The thirds come from a sample with a seed of its own, so that they are the same for every order
    /// of this kind. Where fewer puzzles qualify than it takes, they are exact.
    fn new(order: &Order, hands: Hands, workers: &Workers) -> Result<Self> {
        if order.is_usual_game() {
            return Ok(Self::OfScale);
        }
        let count = match order.size {
            ..=4 => 5000,
            5 => 1500,
            _ => 400,
        };
        let workers = &Workers { threads: workers.threads, keep_going: &|_| (workers.keep_going)(0.0) };
        let candidates = Candidates::new(hands, order.targets.count(), 0);
        let (sample, _) = draw(count, order, candidates, workers, |_, _| Ok(true))?;
        let mut grades = vec![(0, Box::default(), Number::ZERO); sample.len()];
        workers.fill(&mut grades, 0, |row, stop| grade(&sample[row], order, stop))?;
        grades.sort_unstable();
        Ok(Self::OfPuzzles(
            [1, 2]
                .iter()
                .filter_map(|third| grades.get((third * grades.len()).div_ceil(3)).cloned())
                .collect(),
        ))
    }

    fn of(&self, puzzle: &Puzzle, order: &Order, stop: &StopCheck) -> Result<Band> {
        let grade = grade(puzzle, order, stop)?;
        Ok(match self {
            Self::OfScale => Band::of(f64::from_bits(grade.0)),
            Self::OfPuzzles(starts) => Band::NAMED[starts.iter().filter(|&start| *start <= grade).count()].1,
        })
    }
}
