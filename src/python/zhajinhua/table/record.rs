//! A table as JSON: how its hand began, and the actions since.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::betting::PyBetting;
use super::event::card_names;
use super::names::illegal_action;
use crate::common::error::invalid;
use crate::python::convert::errors::{show, wrong_type};
use crate::python::convert::items::each;
use crate::python::convert::options;
use crate::python::imports::json_digest;
use crate::python::signals::check_signals_sometimes;
use crate::python::zhajinhua::reading::read_hand;
use crate::python::zhajinhua::rules::PyRules;
use crate::python::zhajinhua::rules_argument::RulesArgument;
use crate::zhajinhua::table::{Name, Request, Setup, Table};
use crate::zhajinhua::{MOST_PLAYERS, Ranking};

const FORMAT: u32 = 1;
/// More than any hand can have.
const MOST_ACTIONS: usize = 500_000;

pub fn to_record<'py>(py: Python<'py>, table: &Table) -> PyResult<Bound<'py, PyDict>> {
    let (record, setup) = (PyDict::new(py), table.setup());
    let actions =
        table.history().iter().filter_map(|event| Some((&event.player, event.action()?.to_string())));
    let actions =
        actions.map(|action| Ok(action.into_pyobject(py)?.to_list())).collect::<PyResult<Vec<_>>>()?;
    record.set_item("format", FORMAT)?;
    record.set_item("players", PyList::new(py, setup.names.iter())?)?;
    record.set_item("rules", Bound::new(py, PyRules::from(setup.ranking.rules))?.call_method0("to_dict")?)?;
    record.set_item("betting", Bound::new(py, PyBetting(setup.betting.clone()))?.call_method0("to_dict")?)?;
    // As text, since many stores of JSON round a number of 64 bits.
    record.set_item("seed", setup.seed.map(|seed| seed.to_string()))?;
    record.set_item("hand", setup.number)?;
    record.set_item("first", setup.first)?;
    record.set_item("starting_chips", &setup.chips)?;
    record.set_item("cards", setup.cards.iter().map(card_names).collect::<Vec<_>>())?;
    record.set_item("actions", actions)?;
    record.set_item("chips", table.chips())?;
    record.set_item("pot", table.pot())?;
    record.set_item("digest", json_digest(&record)?)?;
    Ok(record)
}

pub fn from_record(record: &Bound<'_, PyAny>) -> PyResult<Table> {
    let (py, record) = (
        record.py(),
        record
            .cast::<PyDict>()
            .map_err(|_| wrong_type("a record must be a dict from Table.to_dict()", record))?,
    );
    if let Some(format) = record
        .get_item("format")?
        .filter(|format| format.extract::<u32>().is_ok_and(|format| format > FORMAT))
    {
        return Err(invalid!("this record has format {format}, which needs a newer cardtable").into());
    }
    replay(record).map_err(|error| {
        let is_damage = error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyTypeError>(py);
        if is_damage { invalid!("the record is damaged: {}", error.value(py)).into() } else { error }
    })
}

fn replay<'py>(record: &Bound<'py, PyDict>) -> PyResult<Table> {
    let py = record.py();
    let field = |name: &str| record.get_item(name)?.ok_or_else(|| PyErr::from(invalid!("it lacks '{name}'")));
    let list = |name: &str, most| {
        each(most, &field(name)?, &format!("'{name}' must be a list"), |item| Ok(item.clone()))
    };
    let built = |class: Bound<'py, PyAny>, name: &str| class.call((), Some(field(name)?.cast::<PyDict>()?));
    let seed: Option<String> = field("seed")?.extract()?;
    let mut hands_rules = RulesArgument::new(py, None)?;
    let mut table = Table::new(Setup {
        names: list("players", MOST_PLAYERS)?.iter().map(|name| name.extract()).collect::<PyResult<_>>()?,
        ranking: Ranking::shared(
            built(py.get_type::<PyRules>().into_any(), "rules")?.cast::<PyRules>()?.get().rules,
        ),
        betting: built(py.get_type::<PyBetting>().into_any(), "betting")?
            .cast::<PyBetting>()?
            .get()
            .0
            .clone(),
        seed: seed.map(|seed| seed.parse().map_err(|_| invalid!("'seed' is no number"))).transpose()?,
        number: options::whole(&field("hand")?, "'hand'", 0..=u64::MAX)?,
        first: options::whole(&field("first")?, "'first'", 0..=MOST_PLAYERS)?,
        chips: list("starting_chips", MOST_PLAYERS)?
            .iter()
            .map(|chips| options::whole(chips, "chips", 0..=Table::MOST_CHIPS))
            .collect::<PyResult<_>>()?,
        cards: list("cards", MOST_PLAYERS)?
            .iter()
            .map(|hand| read_hand(hand, &mut hands_rules))
            .collect::<PyResult<_>>()?,
    })?;
    for (count, action) in list("actions", MOST_ACTIONS)?.iter().enumerate() {
        check_signals_sometimes(py, count)?;
        let [player, text] =
            &each(2, action, "an action must be a player and text", |item| Ok(item.clone()))?[..]
        else {
            return Err(invalid!("{} is no action", show(action)).into());
        };
        let player: Name = player.extract()?;
        table
            .play(Request::Text(text.extract()?), Some(&player))
            .map_err(|illegal| illegal_action(py, &illegal))?;
    }
    for (name, value) in to_record(py, &table)? {
        if value.ne(field(name.extract()?)?)? {
            return Err(invalid!("its '{name}' does not agree with the rest").into());
        }
    }
    Ok(table)
}
