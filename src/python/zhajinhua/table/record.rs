//! A table's [`Record`] as a dict that JSON can hold.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyType};

use super::betting::PyBetting;
use super::event::card_names;
use crate::common::error::invalid;
use crate::python::convert::errors::{show, type_name};
use crate::python::convert::items::each;
use crate::python::convert::options;
use crate::python::imports::json_digest;
use crate::python::signals::with_workers;
use crate::python::zhajinhua::reading::read_hand;
use crate::python::zhajinhua::rules::PyRules;
use crate::python::zhajinhua::rules_argument::RulesArgument;
use crate::zhajinhua::table::{Name, Record, Setup, Table};
use crate::zhajinhua::{MOST_PLAYERS, Ranking};

const FORMAT: u32 = 1;
/// More than any hand can have.
const MOST_ACTIONS: usize = 500_000;
/// The options of `Rules` and `Betting` that format 1 had. Never add to them: old digests rest on them.
const FIRST_OPTIONS: &str = "order a23 special_235 top_trips suit_ties lowest_rank jokers wild_ranks reverse \
    ante stakes jumps compare compare_from compare_cost blind_rounds max_rounds pot_limit all_in";

pub fn write_record<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyDict>> {
    let fields = fields(py, record, FORMAT)?;
    fields.set_item("digest", digest(&fields)?)?;
    Ok(fields)
}

fn fields<'py>(py: Python<'py>, record: &Record, format: u32) -> PyResult<Bound<'py, PyDict>> {
    let (fields, setup) = (PyDict::new(py), &record.setup);
    let actions = record.actions.iter().map(|(player, text)| Ok((player, text).into_pyobject(py)?.to_list()));
    fields.set_item("format", format)?;
    fields.set_item("players", PyList::new(py, setup.names.iter())?)?;
    fields.set_item("rules", Bound::new(py, PyRules::from(setup.ranking.rules))?.call_method0("to_dict")?)?;
    fields.set_item("betting", Bound::new(py, PyBetting(setup.betting.clone()))?.call_method0("to_dict")?)?;
    // As text, since many stores of JSON round a number of 64 bits.
    fields.set_item("seed", setup.seed.map(|seed| seed.to_string()))?;
    fields.set_item("hand", setup.number)?;
    fields.set_item("first", setup.first)?;
    fields.set_item("starting_chips", &setup.chips)?;
    fields.set_item("cards", setup.cards.iter().map(card_names).collect::<Vec<_>>())?;
    fields.set_item("actions", actions.collect::<PyResult<Vec<_>>>()?)?;
    fields.set_item("chips", &record.chips)?;
    fields.set_item("pot", record.pot)?;
    Ok(fields)
}

/// A later option counts only where it is not at its default, so adding one changes no stored digest.
fn digest<'py>(fields: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyAny>> {
    let (py, counted) = (fields.py(), fields.copy()?);
    for (name, class) in [("rules", py.get_type::<PyRules>()), ("betting", py.get_type::<PyBetting>())] {
        let (defaults, options) = (class.call0()?.call_method0("to_dict")?, PyDict::new(py));
        for (option, value) in fields.as_any().get_item(name)?.cast_into::<PyDict>()? {
            if FIRST_OPTIONS.split(' ').any(|first| option.eq(first).unwrap_or(false))
                || value.ne(defaults.get_item(&option)?)?
            {
                options.set_item(option, value)?;
            }
        }
        counted.set_item(name, options)?;
    }
    json_digest(&counted)
}

pub fn read_record(stored: &Bound<'_, PyAny>) -> PyResult<Table> {
    let py = stored.py();
    // Text of a record holds its cards, so it is not quoted.
    let stored = stored.cast::<PyDict>().map_err(|_| {
        PyTypeError::new_err(format!(
            "a record must be a dict from Table.to_dict(), not a {}",
            type_name(stored)
        ))
    })?;
    let format = stored.get_item("format")?.and_then(|format| format.extract::<u32>().ok());
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        return Err(invalid!("this record has format {format}, which needs a newer cardtable").into());
    }
    Stored(stored).table().map_err(|error| {
        let is_damage = error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyTypeError>(py);
        if is_damage { invalid!("the record is damaged: {}", error.value(py)).into() } else { error }
    })
}

struct Stored<'a, 'py>(&'a Bound<'py, PyDict>);

impl<'py> Stored<'_, 'py> {
    fn table(&self) -> PyResult<Table> {
        let (py, format) = (self.0.py(), options::whole(&self.field("format")?, "'format'", 1..=FORMAT)?);
        let record = self.record()?;
        let expected = digest(&fields(py, &record, format)?)?;
        let table = with_workers(py, Some(1), None, |workers| workers.alone(|stop| record.replay(stop)))?;
        if expected.ne(self.field("digest")?)? {
            return Err(invalid!("its 'digest' does not agree with the rest").into());
        }
        Ok(table)
    }

    fn record(&self) -> PyResult<Record> {
        let py = self.0.py();
        let chips = |chips: &Bound<'py, PyAny>| options::whole(chips, "chips", 0..=Table::MOST_CHIPS);
        let hand = |hand: &Bound<'py, PyAny>| read_hand(hand, &mut RulesArgument::new(py, None)?);
        let (cards, seed) = (self.field("cards")?, self.field("seed")?);
        let seed = (!seed.is_none()).then(|| seed.extract::<String>().ok()?.parse().ok());
        let setup = Setup {
            names: self.list("players", MOST_PLAYERS, |name| name.extract())?.into(),
            ranking: Ranking::shared(
                self.built(py.get_type::<PyRules>(), "rules")?.cast::<PyRules>()?.get().rules,
            ),
            betting: self.built(py.get_type::<PyBetting>(), "betting")?.cast::<PyBetting>()?.get().0.clone(),
            // The seed and the cards are secret, so their own errors, which quote them, are dropped.
            seed: seed
                .map(|seed| seed.ok_or_else(|| invalid!("its 'seed' is no number as text")))
                .transpose()?,
            cards: (each(MOST_PLAYERS, &cards, "", hand).ok().filter(|hands| !hands.is_empty()))
                .ok_or_else(|| invalid!("its 'cards' are not three cards for each player"))?,
            number: options::whole(&self.field("hand")?, "'hand'", 0..=u64::MAX)?,
            first: options::whole(&self.field("first")?, "'first'", 0..=MOST_PLAYERS)?,
            chips: self.list("starting_chips", MOST_PLAYERS, chips)?,
        };
        Ok(Record {
            setup,
            actions: self.list("actions", MOST_ACTIONS, read_action)?,
            chips: self.list("chips", MOST_PLAYERS, chips)?,
            pot: chips(&self.field("pot")?)?,
        })
    }

    fn field(&self, name: &str) -> PyResult<Bound<'py, PyAny>> {
        self.0.get_item(name)?.ok_or_else(|| invalid!("it lacks '{name}'").into())
    }

    fn list<T>(
        &self,
        name: &str,
        most: usize,
        read: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Vec<T>> {
        each(most, &self.field(name)?, &format!("'{name}' must be a list"), read)
    }

    /// `class(**options)`, so an option that the record does not name has its default.
    fn built(&self, class: Bound<'py, PyType>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        class.call((), Some(self.field(name)?.cast::<PyDict>()?))
    }
}

fn read_action(action: &Bound<'_, PyAny>) -> PyResult<(Name, String)> {
    match &each(2, action, "an action must be a player and text", |item| Ok(item.clone()))?[..] {
        [player, text] => Ok((player.extract()?, text.extract()?)),
        _ => Err(invalid!("{} is no action", show(action)).into()),
    }
}
