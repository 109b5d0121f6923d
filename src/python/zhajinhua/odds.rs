//! The work behind `equity` and `equity_many`, which Python wraps.

use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use super::at_least::read_at_least;
use super::card_classes::PyHand;
use super::hand_array::HandArray;
use super::reading::{read_cards, read_table};
use super::rules_argument::RulesArgument;
use crate::common::error::invalid;
use crate::python::convert::options;
use crate::python::signals::with_workers;
use crate::zhajinhua::{self, Card, Cards, Equity, Method, Rounds, Situation, SuitClasses, settle_jokers};

type Argument<'py> = Option<Bound<'py, PyAny>>;
/// In the order of the fields of Python's `Equity`.
type EquityFields = (f64, f64, f64, f64, bool, f64);

fn fields(equity: Equity) -> EquityFields {
    (equity.win, equity.tie, equity.lose, equity.share, equity.exact, equity.stderr)
}

/// The options `rules`, `samples`, `seed` and `threads`.
type Options<'py> = (Argument<'py>, Argument<'py>, Argument<'py>, Argument<'py>);

fn read_options<'py>(
    opponents: &Bound<'py, PyAny>,
    (rules, samples, seed, threads): Options<'py>,
) -> PyResult<(usize, RulesArgument<'py>, Method, Option<usize>)> {
    let samples = samples.map(|samples| options::whole(&samples, "samples", 1..=Rounds::MOST)).transpose()?;
    Ok((
        options::whole(opponents, "opponents", 0..=u32::MAX as usize)?,
        RulesArgument::new(opponents.py(), rules.as_ref())?,
        Method { samples, seed: options::seed(seed.as_ref())? },
        options::threads(threads.as_ref())?,
    ))
}

#[pyfunction]
pub fn _equity<'py>(
    hand: &Bound<'py, PyAny>,
    opponents: &Bound<'py, PyAny>,
    at_least: &Bound<'py, PyAny>,
    known: &Bound<'py, PyAny>,
    dead: &Bound<'py, PyAny>,
    options: Options<'py>,
) -> PyResult<EquityFields> {
    let (py, is_said) = (hand.py(), !opponents.is_none());
    let opponents = if is_said { opponents } else { &PyInt::new(py, 1).into_any() };
    let (opponents, mut rules, method, threads) = read_options(opponents, options)?;
    let is_one_hand = known.is_instance_of::<PyString>() || known.is_instance_of::<PyHand>();
    let known = if is_one_hand { &PyList::new(py, [known])?.into_any() } else { known };
    let mut cards = read_cards(hand, "hand", 3, &mut rules)?;
    let held = cards.len();
    cards.extend(read_table(known, "known", &mut rules)?.1.into_iter().flatten());
    let seen = cards.len();
    if seen > held && !is_said {
        return Err(invalid!(
            "with known hands, say how many unknown opponents there are too: opponents=0 if there are none"
        )
        .into());
    }
    cards.extend(read_cards(dead, "dead", Card::COUNT, &mut rules)?);
    settle_jokers(&mut cards);
    let (hand, known, dead) =
        (Cards::from(&cards[..held]), cards[held..seen].as_chunks().0.to_vec(), Cards::from(&cards[seen..]));
    let at_least = read_at_least(at_least, opponents, &mut rules)?;
    let (situation, rules) = (Situation { hand, opponents, at_least, known, dead }, rules.resolve()?);
    let ranking = rules.get().ranking();
    with_workers(py, threads, None, |workers| zhajinhua::equity(&situation, ranking, method, workers))
        .map(fields)
}

/// The fields for each suit class, and the class of each hand.
#[pyfunction]
pub fn _equity_many<'py>(
    cards: &Bound<'py, PyAny>,
    opponents: &Bound<'py, PyAny>,
    at_least: &Bound<'py, PyAny>,
    options: Options<'py>,
    progress: Py<PyAny>,
) -> PyResult<(Vec<EquityFields>, Bound<'py, PyArrayDyn<u16>>)> {
    let (opponents, mut rules, method, threads) = read_options(opponents, options)?;
    let at_least = read_at_least(at_least, opponents, &mut rules)?;
    let (array, rules) = (HandArray::new(cards, None, &mut rules)?, rules.resolve()?);
    let mut classes = SuitClasses::new(rules.get().ranking());
    let places = array
        .map(threads, |hands, places, workers| workers.alone(|stop| classes.classify(hands, places, stop)))?;
    let equities = with_workers(cards.py(), threads, Some(&progress), |workers| {
        zhajinhua::equity_many(&classes, opponents, &at_least, method, workers)
    })?;
    Ok((equities.into_iter().map(fields).collect(), places))
}
