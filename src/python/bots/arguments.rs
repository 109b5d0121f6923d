//! The arguments that the bots' functions share.

use pyo3::prelude::*;

use crate::bots::Game;
use crate::common::seed::seed_or_fresh;
use crate::python::convert::errors::wrong_type;
use crate::python::convert::expected::Discard;
use crate::python::convert::options::{self, Given};
use crate::python::zhajinhua::rules_argument::RulesArgument;
use crate::python::zhajinhua::table::{PyView, read_betting};
use crate::zhajinhua::table::{Table, View};

pub type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

pub fn read_game<'py>(
    py: Python<'py>,
    players: usize,
    chips: &Given,
    rules: Argument<'_, 'py>,
    betting: &Given,
    seed: Argument,
) -> PyResult<Game> {
    let betting = read_betting(betting)?;
    Ok(Game {
        ranking: RulesArgument::new(py, rules)?.ranking_under(&betting)?,
        betting,
        players,
        chips: chips.whole_or(1000, "chips", 0..=Table::MOST_CHIPS)?,
        seed: seed_or_fresh(options::seed(seed)?)?,
    })
}

pub fn read_view<'a>(view: &'a Bound<'_, PyAny>) -> PyResult<&'a View> {
    Ok(&view
        .cast::<PyView>()
        .or_none()
        .ok_or_else(|| wrong_type("a View from table.view(player) is needed", view))?
        .get()
        .0)
}
