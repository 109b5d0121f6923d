//! The work behind `simulate`.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::dealing::{read_players, read_rounds};
use super::rules::PyRules;
use super::rules_argument::read_rules;
use super::table::read_names;
use crate::common::error::invalid;
use crate::common::seed::seed_or_fresh;
use crate::python::convert::columns::is_set;
use crate::python::convert::errors::wrong_type;
use crate::python::convert::expected::is_iterable;
use crate::python::convert::options::{self, Given};
use crate::python::signals::with_workers;
use crate::zhajinhua::table::ensure_usable_names;
use crate::zhajinhua::{self, Category, Dealer, Score};

type Argument<'py> = Option<Bound<'py, PyAny>>;

/// It becomes a dict.
#[derive(IntoPyObject)]
pub struct Played<'py> {
    rounds: u64,
    start: u64,
    seed: u64,
    rules: Bound<'py, PyRules>,
    names: Option<Bound<'py, PyAny>>,
    wins: Vec<u64>,
    ties: u64,
    /// Each category with how often it was dealt, and how often it won.
    categories: Vec<(Category, u64, u64)>,
    /// What `rank_hands` returned, unless the rules rank alike.
    own_scores: Option<Vec<Score>>,
}

/// `rank_hands` gets the deck's cards, and returns a score from 1 for each of their `itertools.combinations`.
#[pyfunction]
pub fn _simulate<'py>(
    rounds: &Bound<'py, PyAny>,
    players: &Bound<'py, PyAny>,
    rank_hands: Argument<'py>,
    options: (Argument<'py>, Argument<'py>, Given<'py>, Argument<'py>),
    progress: Py<PyAny>,
) -> PyResult<Played<'py>> {
    let (rules, seed, start, threads) = options;
    let (py, rounds, threads) =
        (rounds.py(), read_rounds(rounds, &start)?, options::threads(threads.as_ref())?);
    let (count, names) = read_count_and_names(players)?;
    let (rules, seed) = (read_rules(py, rules.as_ref())?, seed_or_fresh(options::seed(seed.as_ref())?)?);
    let ranking = rules.get().ranking();
    let dealer = Dealer::new(ranking.rules.deck(), count, seed)?;
    let cards: Vec<_> = ranking.rules.deck().iter().map(|card| card.to_string()).collect();
    let scores: Option<Vec<Score>> = rank_hands.map(|rank| rank.call1((cards,))?.extract()).transpose()?;
    let own = scores.as_ref().and_then(|scores| ranking.unless_alike(scores));
    let played = with_workers(py, threads, Some(&progress), |workers| {
        zhajinhua::simulate(&dealer, &rounds, ranking, own.as_ref(), workers)
    })?;
    let counts =
        |category: Category| (category, played.dealt[category as usize], played.won[category as usize]);
    Ok(Played {
        rounds: rounds.count(),
        start: rounds.start(),
        seed,
        names,
        wins: played.wins[..count].to_vec(),
        ties: played.ties,
        categories: ranking.rules.order.best_first().map(counts).collect(),
        own_scores: scores.filter(|_| own.is_some()),
        rules,
    })
}

fn read_count_and_names<'py>(players: &Bound<'py, PyAny>) -> PyResult<(usize, Argument<'py>)> {
    if !is_iterable(players)? {
        return Ok((read_players(&Given(Some(players.clone())))?, None));
    }
    if is_set(players) {
        return Err(wrong_type("players must be in the order of their seats", players));
    }
    let names = read_names(players)?;
    if names.is_empty() {
        return Err(invalid!("players must hold at least one name" | "players 里至少要有一个名字").into());
    }
    ensure_usable_names(&names)?;
    Ok((names.len(), Some(PyTuple::new(players.py(), &names)?.into_any())))
}
