//! The built-in bots, and the work behind `match`.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::arguments::{Argument, read_game, read_view};
use crate::bots::{Bot, RandomSource, Style, play_match};
use crate::common::error::invalid;
use crate::python::convert::errors::wrong_type;
use crate::python::convert::expected::Discard;
use crate::python::convert::items::each;
use crate::python::convert::options::{self, Given};
use crate::python::value_objects::{self, Reduced};
use crate::python::zhajinhua::table::{PyAction, PyView, illegal_action, with_request};
use crate::zhajinhua::table::{Action, Name, Request, Table, View};
use crate::zhajinhua::{MOST_PLAYERS, Rounds};

/// A built-in bot. Call it with the `View` of the player in turn, and it returns an `Action`.
#[pyclass(name = "Bot", module = "cardtable._core.bots", frozen)]
pub struct PyBot(Bot);

#[pymethods]
impl PyBot {
    fn __call__(&self, view: &Bound<'_, PyAny>) -> PyResult<PyAction> {
        Ok(PyAction(choose(view.py(), &self.0, read_view(view)?)?.clone()))
    }

    fn __repr__(&self) -> String {
        let name = if self.0.style == Style::Odds { "odds_bot" } else { "random_bot" };
        format!("{name}({})", self.0.random_source.seed.map_or(String::new(), |seed| format!("seed={seed}")))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let Bot { style, random_source, .. } = &slf.get().0;
        value_objects::reduce_with_state(
            slf,
            1,
            (*style == Style::Odds, random_source.seed, random_source.drawn.load(Relaxed)),
        )
    }

    #[classmethod]
    fn _restore<'py>(_class: &Bound<'py, PyType>, version: u32, state: &Bound<'py, PyAny>) -> PyResult<Self> {
        let (is_odds, seed, drawn): (bool, Option<u64>, u64) =
            value_objects::stored_state(version, 1, state)?;
        let style = if is_odds { Style::Odds } else { Style::Random };
        Ok(Self(Bot { style, random_source: RandomSource { seed, drawn: drawn.into() } }))
    }
}

/// Taking the GIL back can cost far more than a decision, so it is released only to solve a game.
fn choose<'a>(py: Python<'_>, bot: &Bot, view: &'a View) -> PyResult<&'a Action> {
    Ok(bot.choose(view, |solve| py.detach(solve))?)
}

fn new_bot(style: Style, seed: Argument) -> PyResult<PyBot> {
    if seed.is_some_and(|seed| seed.is_instance_of::<PyView>()) {
        return Err(PyTypeError::new_err(
            "this function makes a bot and is none: call it first, as in odds_bot()",
        ));
    }
    Ok(PyBot(Bot {
        style,
        random_source: RandomSource { seed: options::seed(seed)?, ..RandomSource::default() },
    }))
}

/// Return a bot that chooses uniformly at random among the actions on offer.
#[pyfunction]
#[pyo3(signature = (seed = None))]
pub fn random_bot(seed: Argument) -> PyResult<PyBot> {
    new_bot(Style::Random, seed)
}

/// Return a strong bot, for any rules and betting. It remembers nothing from one decision to the next.
///
/// At two seats it plays a strategy that it solves at first use, in a fraction of a second.
///
/// That strategy expects some opponents to have a simple habit, such as always calling, and ignores
/// `special_235` and a `bonus`. With more players, few chips, or as many possible raises as "brag" has, a
/// small neural network weighs the hand, the price and how each opponent has bet.
#[pyfunction]
#[pyo3(signature = (seed = None))]
pub fn odds_bot(seed: Argument) -> PyResult<PyBot> {
    new_bot(Style::Odds, seed)
}

/// Each bot's mean and standard error, the number of deals, and the seed.
type MatchFields = (Vec<(f64, f64)>, u64, u64);

#[pyfunction]
pub fn _match<'py>(
    bots: &Bound<'py, PyAny>,
    hands: &Bound<'py, PyAny>,
    rules: Argument<'_, 'py>,
    betting: Given,
    chips: Given,
    seed: Argument,
) -> PyResult<MatchFields> {
    let py = bots.py();
    let bots =
        each(MOST_PLAYERS, bots, "bots must be a list of 2 to 18 callables", |bot| read_bot(bot).cloned())?;
    if bots.len() < 2 {
        return Err(invalid!("a match needs at least two bots, not {}", bots.len()).into());
    }
    let (deals, game) = (
        options::whole(hands, "hands", 1..=Rounds::MOST)?,
        read_game(py, bots.len(), &chips, rules, &betting, seed)?,
    );
    let mut decisions = 0;
    let results = play_match(&game, deals, |index, player, table| {
        take_turn(&bots[index], player, table, &mut decisions, || format!("This was bots[{index}]."))
    })?;
    Ok((results, deals, game.seed))
}

/// What `bot` answers to `view`, with the luck that `Tables` gives it in round `deal` of `seed`.
#[pyfunction]
pub fn _ask<'py>(
    bot: &Bound<'py, PyAny>,
    view: &Bound<'py, PyView>,
    seed: Option<u64>,
    deal: u64,
) -> PyResult<Bound<'py, PyAny>> {
    match seed {
        Some(seed) => RandomSource::in_a_deal(seed, deal, view.get().0.history.len(), || bot.call1((view,))),
        None => bot.call1((view,)),
    }
}

pub(super) fn read_bot<'a, 'py>(bot: &'a Bound<'py, PyAny>) -> PyResult<&'a Bound<'py, PyAny>> {
    if bot.is_callable() { Ok(bot) } else { Err(wrong_type("a bot must be callable, with a View", bot)) }
}

/// Lets `bot` act for `player`, and counts the decision. `note` is added to the error if the action is illegal.
pub(super) fn take_turn(
    bot: &Bound<'_, PyAny>,
    player: &Name,
    table: &mut Table,
    decisions: &mut u64,
    note: impl FnOnce() -> String,
) -> PyResult<()> {
    let py = bot.py();
    *decisions += 1;
    if decisions.is_multiple_of(256) {
        // Release the GIL briefly. Built-in bots run no Python code, so other threads would never get it.
        py.detach(|| ());
        py.check_signals()?;
    }
    let view = table.view(Some(player)).map_err(|illegal| illegal_action(py, &illegal))?;
    let played = match bot.cast_exact::<PyBot>().or_none() {
        Some(bot) => table.play(Request::Action(choose(py, &bot.get().0, &view)?), None).map(drop),
        None => with_request(&bot.call1((PyView(view),))?, |request| table.play(request, None).map(drop))?,
    };
    played.map_err(|illegal| {
        let error = illegal_action(py, &illegal);
        // Python 3.10 has no `add_note`.
        error.value(py).setattr("__notes__", vec![note()]).err().unwrap_or(error)
    })
}
