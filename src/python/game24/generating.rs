//! `generate` and `difficulty`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyRange, PyString};

use super::game::ask;
use super::numbers::{read_hand, target_or_24};
use super::puzzle::PyPuzzle;
use super::rules::read_rules;
use crate::common::error::invalid;
use crate::common::index::to_usize;
use crate::common::notation::Faces;
use crate::common::number::LIMIT;
use crate::game24::{self, Band, Cards, Limit, MOST_CARDS, PuzzleRequest, Targets, Tiles};
use crate::python::convert::errors::wrong_type;
use crate::python::convert::items::each;
use crate::python::convert::options::{self, Given};
use crate::python::signals::{check_signals_sometimes, with_progress_bar};
use crate::python::value_objects;

/// Return `n` different puzzles, drawn evenly from all that qualify.
///
/// >>> [puzzle.cards for puzzle in generate(2, seed=1)]
/// [(5, 6, 9, 11), (2, 5, 6, 9)]
///
/// Each has `size` cards of `low`..`high`; or else drawn from the bag `tiles`, which is a list or
/// "tv_countdown", with `large` of them above 10. `target` is a number or a range. `solvable=False` gives
/// only puzzles with no solution, and None gives both kinds. `difficulty` is "easy", "medium" or
/// "hard". If too few puzzles qualify it raises ValueError and says how many do. Without `difficulty`,
/// a seed gives the same cards and targets in every release. `threads=None` uses every core, and
/// `progress` forces a progress bar on or off.
///
/// The bag "tv_countdown" holds 1..10 twice, 25, 50, 75 and 100. A hand that a bag can give in several ways
/// is no likelier than any other. Under `use_all=False` the target is never one of the cards. With one
/// seed, a smaller `n` gives the first puzzles of a larger.
///
/// Up to 100,000 pairs of hand and target are all tried. Beyond that it draws at random, and gives up after
/// a run of misses: 100,000 for up to five cards, 10,000 for six or under the wider rules, 1,000 for seven
/// and 100 for eight. With `solvable=False`, seven and eight cards get 10,000 too.
///
/// For four cards of 1..13 and 24, easy, medium and hard are thirds of the scale of `difficulty`. Otherwise
/// they are thirds of the puzzles that qualify, by a fixed sample of 5,000 (1,500 for five cards, 400 for
/// six).
#[pyfunction]
#[pyo3(
    signature = (n, *, size = Given::OMITTED, low = Given::OMITTED, high = Given::OMITTED, target = Given::OMITTED, rules = Given::OMITTED, solvable = Given::OMITTED, difficulty = None, seed = None, tiles = None, large = None, threads = None, progress = None),
    text_signature = "(n, *, size=4, low=1, high=13, target=24, rules='standard', solvable=True, difficulty=None, seed=None, tiles=None, large=None, threads=None, progress=None)"
)]
#[expect(clippy::too_many_arguments, reason = "one for each keyword")]
pub fn generate<'py>(
    n: &Bound<'py, PyAny>,
    size: Given,
    low: Given,
    high: Given,
    target: Given,
    rules: Given,
    solvable: Given,
    difficulty: Option<&Bound<'py, PyAny>>,
    seed: Option<&Bound<'py, PyAny>>,
    tiles: Option<&Bound<'py, PyAny>>,
    large: Option<&Bound<'py, PyAny>>,
    threads: Option<&Bound<'py, PyAny>>,
    progress: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let (low, high) = (low.whole_or(1, "low", 0..=LIMIT)?, high.whole_or(13, "high", 0..=LIMIT)?);
    let large = large.map(|large| options::whole(large, "large", 0..=MOST_CARDS)).transpose()?;
    let order = PuzzleRequest {
        size: size.whole_or(4, "size", 1..=MOST_CARDS)?,
        cards: match tiles {
            None if large.is_some() => {
                return Err(invalid!(
                    "large needs a bag to draw from, such as tiles='tv_countdown'"
                        | "large 要和 tiles 一起用，如 tv_countdown"
                )
                .into());
            }
            None => Cards::Range { low, high },
            Some(_) if (low, high) != (1, 13) => {
                return Err(invalid!(
                    "give either tiles or low and high, not both" | "tiles 不能和 low、high 一起用"
                )
                .into());
            }
            Some(tiles) => Cards::Tiles { tiles: read_tiles(tiles)?, large },
        },
        targets: read_targets(&target)?,
        rules: read_rules(&rules)?,
        solvable: if solvable.0.as_ref().is_some_and(|given| given.is_none()) {
            None
        } else {
            Some(solvable.flag_or(true, "solvable")?)
        },
        difficulty: difficulty.map(|band| options::word(band, "difficulty", &Band::NAMED)).transpose()?,
    };
    let (py, count, seed) = (n.py(), to_usize(options::whole(n, "n", 0..=u64::MAX)?), options::seed(seed)?);
    let puzzles = with_progress_bar(py, options::threads(threads)?, progress, "generate", |workers| {
        game24::generate(count, &order, seed, workers)
    })?;
    let list = PyList::empty(py);
    for (index, puzzle) in puzzles.into_iter().enumerate() {
        check_signals_sometimes(py, index)?;
        list.append(value_objects::untracked(py, PyPuzzle::made_under(puzzle, order.rules))?)?;
    }
    Ok(list)
}

fn read_tiles(tiles: &Bound<'_, PyAny>) -> PyResult<Tiles> {
    if let Ok(name) = tiles.cast::<PyString>() {
        return Ok(Tiles::named(&name.to_string_lossy())?);
    }
    let wanted = format!("tiles must be 'tv_countdown' or a list of up to {} ints", Tiles::MOST);
    // A dict of counts would give each tile once.
    if tiles.is_instance_of::<PyDict>() {
        return Err(wrong_type(wanted, tiles));
    }
    Ok(Tiles::new(each(Tiles::MOST, tiles, &wanted, |tile| options::whole(tile, "a tile", 0..=LIMIT))?)?)
}

fn read_targets(target: &Given) -> PyResult<Targets> {
    let Some(range) = target.0.as_ref().filter(|target| target.is_instance_of::<PyRange>()) else {
        return target_or_24(target).map(Targets::One);
    };
    let part = |name, limit: i64| {
        options::whole(&range.getattr(name)?, &format!("the {name} of target"), -limit..=limit)
    };
    let (start, stop, step) = (part("start", LIMIT)?, part("stop", LIMIT + 1)?, part("step", LIMIT)?);
    // `len` would overflow where a `usize` has 32 bits.
    let count = (((stop - start) * step.signum()).max(0) as u64).div_ceil(step.unsigned_abs());
    Ok(Targets::Range { start, step, count })
}

/// Return how hard a puzzle of 2 to 6 whole cards is, from 0 to 1, or None if it has no solution.
///
/// >>> difficulty([1, 1, 4, 6]) < 0.1 < 0.9 < difficulty([3, 3, 8, 8])
/// True
///
/// For four cards of 1..13 and 24 it estimates the share of solvable hands that people solve faster,
/// from the solutions that the rules allow. For other games it only orders puzzles, by the same idea.
///
/// The model gives each solution a rate at which people find it, from sixteen features such as fractions,
/// large steps and real divisions, and adds up a hand's rates. Other games use the same weights, with a
/// cost for each further card and for cards above 13. Their order is tested only against common sense.
#[pyfunction]
#[pyo3(signature = (cards, target = Given::OMITTED, *, rules = Given::OMITTED), text_signature = "(cards, target=24, *, rules='standard')")]
pub fn difficulty(cards: &Bound<'_, PyAny>, target: Given, rules: Given) -> PyResult<Option<f64>> {
    ask((cards, target, rules), Limit::CHECK, game24::difficulty)
}

/// The names of the features, and their values for each solution: what the model is fitted on.
#[pyfunction]
pub fn _difficulty_features(cards: &Bound<'_, PyAny>) -> PyResult<([&'static str; 16], Vec<[f64; 16]>)> {
    Ok((
        game24::FEATURE_NAMES,
        game24::solution_features(&read_hand(cards, Faces::ElevenToThirteen, Limit::SOLVE)?)?,
    ))
}
