//! `cardtable.bots`.

mod batch;
mod players;
mod strategy;

use crate::python::convert::expected::Discard;
use pyo3::prelude::*;

use super::add_functions;
use super::convert::errors::wrong_type;
use super::convert::options::{self, Given};
use super::zhajinhua::rules_argument::RulesArgument;
use super::zhajinhua::table::{PyView, read_betting};
use crate::bots::Game;
use crate::common::seed::seed_or_fresh;
use crate::zhajinhua::table::{Table, View};

type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module, players::random_bot, players::odds_bot, players::_match, players::_ask);
    module.add_class::<players::PyBot>()?;
    module.add_class::<batch::PyTables>()?;
    module.add_class::<strategy::PySolution>()
}

fn read_game<'py>(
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

fn read_view<'a>(view: &'a Bound<'_, PyAny>) -> PyResult<&'a View> {
    Ok(&view
        .cast::<PyView>()
        .or_none()
        .ok_or_else(|| wrong_type("a View from table.view(player) is needed", view))?
        .get()
        .0)
}
