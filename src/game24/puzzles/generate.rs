//! Generates the puzzles that an [`PuzzleRequest`] asks for.

use super::candidates::{Candidates, HandSpace};
use super::difficulty::{Band, difficulty};
use super::puzzle::Puzzle;
use super::request::{Cards, PuzzleRequest};
use crate::common::error::{Result, ensure_room, invalid};
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::parallel::{StopCheck, Workers};
use crate::common::seed::seed_or_fresh;
use crate::common::unique_list::UniqueList;

/// With up to this many candidates, the search never gives up early, so an error can say how many qualify.
const MOST_LISTED: u64 = 100_000;
const MOST_IN_A_BLOCK: usize = 8192;
/// The memory for one puzzle, including its Python object and its entry in the [`UniqueList`].
const BYTES_A_PUZZLE: usize = 600;

/// `count` different puzzles, drawn uniformly from all that qualify. With the same seed, a smaller `count`
/// gives a prefix of the same list.
pub fn generate(
    count: usize,
    order: &PuzzleRequest,
    seed: Option<u64>,
    workers: &Workers,
) -> Result<Vec<Puzzle>> {
    let hands = order.hands()?;
    let candidates = Candidates::new(hands.clone(), order.variants(), seed_or_fresh(seed)?);
    let total = candidates.total();
    let too_few = |found: String, at_most: u64| {
        let cards = if matches!(order.cards, Cards::Range { .. }) { "low..high" } else { "tiles" };
        invalid!(
            "{count} puzzles were asked for, but {found}: ask for fewer, or widen {cards} or target"
                | "要 {count} 道题，但符合条件的只有 {at_most} 道：请减少题数，或放宽范围"
        )
    };
    if total > MOST_LISTED && count as u64 > total {
        let only = if order.rules.wider.ordered { "at most" } else { "only" };
        return Err(too_few(format!("there are {only} {total} pairs of cards and target"), total));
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
        found if were_all_tried => Err(too_few(format!("only {found} qualify"), found as u64)),
        found => Err(too_few(
            format!("only {found} were found before {} candidates in a row failed", order.most_misses()),
            found as u64,
        )),
    }
}

/// Up to `count` different puzzles, and whether the candidates ran out.
///
/// Candidates are solved in blocks, on many threads, but accepted in the order drawn. So the result is the
/// same as if they were tried one by one.
fn draw(
    count: usize,
    order: &PuzzleRequest,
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
        // Size the block by the success rate so far, so that few candidates are solved in vain.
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
                let (hand, variant) = block[row];
                let cards = hand.map(|card| Number::whole(card as i64));
                let Some(puzzle) = order.puzzle(&cards[..order.size], variant, stop)? else {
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

/// Sorts puzzles by difficulty, and breaks ties by cards and target.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Grade {
    /// The bits of a float that is not negative sort as the float does.
    difficulty_bits: u64,
    cards: Box<[i64]>,
    target: Number,
}

fn grade(puzzle: &Puzzle, order: &PuzzleRequest, stop: &StopCheck) -> Result<Grade> {
    let cards: NumberList = puzzle.cards.iter().copied().map(Number::whole).collect();
    let difficulty = difficulty(&cards, &puzzle.target, order.rules, stop)?.unwrap_or(1.0);
    Ok(Grade {
        difficulty_bits: difficulty.to_bits(),
        cards: puzzle.cards.clone(),
        target: puzzle.target.clone(),
    })
}

/// How puzzles are divided into easy, medium and hard.
enum Bands {
    /// By thirds of the difficulty scale. For the usual game, that scale is already a percentile of its
    /// hands.
    OfScale,
    /// By thirds of the puzzles that qualify. Holds the grades at which medium and hard begin.
    OfPuzzles(Vec<Grade>),
}

impl Bands {
    /// The thresholds come from a sample with a fixed seed, so they do not depend on the caller's seed.
    /// They are exact if the sample is large enough to hold every puzzle that qualifies.
    fn new(order: &PuzzleRequest, hands: HandSpace, workers: &Workers) -> Result<Self> {
        if order.is_usual_game() {
            return Ok(Self::OfScale);
        }
        let count = match order.size {
            ..=4 => 5000,
            5 => 1500,
            _ => 400,
        };
        let workers = &Workers { threads: workers.threads, keep_going: &|_| (workers.keep_going)(0.0) };
        let candidates = Candidates::new(hands, order.variants(), 0);
        let (sample, _) = draw(count, order, candidates, workers, |_, _| Ok(true))?;
        let blank = Grade { difficulty_bits: 0, cards: Box::default(), target: Number::ZERO };
        let mut grades = vec![blank; sample.len()];
        workers.fill(&mut grades, 0, |row, stop| grade(&sample[row], order, stop))?;
        grades.sort_unstable();
        Ok(Self::OfPuzzles(
            [1, 2]
                .iter()
                .filter_map(|third| grades.get((third * grades.len()).div_ceil(3)).cloned())
                .collect(),
        ))
    }

    fn of(&self, puzzle: &Puzzle, order: &PuzzleRequest, stop: &StopCheck) -> Result<Band> {
        let grade = grade(puzzle, order, stop)?;
        Ok(match self {
            Self::OfScale => Band::of(f64::from_bits(grade.difficulty_bits)),
            Self::OfPuzzles(starts) => Band::NAMED[starts.iter().filter(|&start| *start <= grade).count()].1,
        })
    }
}
