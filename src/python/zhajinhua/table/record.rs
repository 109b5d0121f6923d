//! A table's [`Record`] as a dict that JSON can hold.

use std::fmt::Display;

use itertools::Itertools;
use pyo3::PyClass;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::betting::PyBetting;
use super::event::card_names;
use crate::common::error::invalid;
use crate::python::convert::errors::{type_name, worded};
use crate::python::convert::expected::{extracted, if_fit, str_of};
use crate::python::convert::items::each;
use crate::python::convert::options;
use crate::python::imports::json_digest;
use crate::python::signals::with_stop_check;
use crate::python::zhajinhua::reading::read_hand;
use crate::python::zhajinhua::rules::PyRules;
use crate::python::zhajinhua::rules_argument::RulesArgument;
use crate::zhajinhua::table::{Name, Record, SessionHistory, Setup, Table};
use crate::zhajinhua::{MOST_PLAYERS, Ranking};

const FORMAT: u32 = 2;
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
    fields.set_item("actions", by_name(py, &record.actions)?)?;
    fields.set_item("chips", &record.chips)?;
    fields.set_item("pot", record.pot)?;
    if format >= 2 {
        let SessionHistory { totals, left, left_early, joined, added } = &record.evening;
        fields.set_item("totals", by_name(py, totals)?)?;
        fields.set_item("left", PyList::new(py, left)?)?;
        fields.set_item("left_early", PyList::new(py, left_early)?)?;
        fields.set_item("joined", by_name(py, joined)?)?;
        fields.set_item("added", by_name(py, added)?)?;
    }
    Ok(fields)
}

/// Pairs as lists, and not as a dict, whose keys JSON would turn into text.
fn by_name<'py, T: IntoPyObject<'py> + Clone>(
    py: Python<'py>,
    pairs: &[(Name, T)],
) -> PyResult<Vec<Bound<'py, PyList>>> {
    pairs.iter().map(|(name, value)| Ok((name, value.clone()).into_pyobject(py)?.to_list())).collect()
}

/// A later option counts only where it is not at its default, so adding one changes no stored digest.
fn digest<'py>(fields: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyAny>> {
    let (py, counted) = (fields.py(), fields.copy()?);
    for (name, class) in [("rules", py.get_type::<PyRules>()), ("betting", py.get_type::<PyBetting>())] {
        let (defaults, options) = (class.call0()?.call_method0("to_dict")?, PyDict::new(py));
        for (option, value) in fields.as_any().get_item(name)?.cast_into::<PyDict>()? {
            if FIRST_OPTIONS.split(' ').contains(&&*str_of(&option)?)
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
    let Ok(stored) = stored.cast::<PyDict>() else {
        return Err(PyTypeError::new_err(format!(
            "a record must be a dict from Table.to_dict(), not of type {}",
            type_name(stored)?
        )));
    };
    let format = stored.get_item("format")?.map(|format| extracted::<u32>(&format)).transpose()?.flatten();
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        return Err(invalid!("this record has format {format}, which needs a newer cardtable").into());
    }
    Stored(stored).table().map_err(|error| {
        let is_damage = error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyTypeError>(py);
        if is_damage {
            worded(|| Ok(invalid!("the record is damaged: {}", str_of(error.value(py))?)))
        } else {
            error
        }
    })
}

/// A record as it was stored. Any field may hold the cards or the seed by mistake, so no error quotes one.
struct Stored<'a, 'py>(&'a Bound<'py, PyDict>);

impl<'py> Stored<'_, 'py> {
    fn table(&self) -> PyResult<Table> {
        let (py, format) = (self.0.py(), self.field("format", whole(FORMAT))?);
        let record = self.record(format)?;
        let expected = digest(&fields(py, &record, format)?)?;
        let table = with_stop_check(py, true, |stop| record.replay(stop))?;
        if !self.field("digest", |digest| digest.eq(&expected))? {
            return Err(invalid!("its 'digest' does not agree with the rest").into());
        }
        Ok(table)
    }

    fn record(&self, format: u32) -> PyResult<Record> {
        let (py, chips) = (self.0.py(), whole(Table::MOST_CHIPS));
        let hand = |hand: &Bound<'py, PyAny>| read_hand(hand, &mut RulesArgument::new(py, None)?);
        let setup = Setup {
            names: self.list("players", |name| name.extract())?.into(),
            ranking: Ranking::shared(self.options::<PyRules>("rules")?.get().rules),
            betting: self.options::<PyBetting>("betting")?.get().0.clone(),
            seed: self.field("seed", |seed| {
                Ok(seed.extract::<Option<String>>()?.map(|seed| seed.parse()).transpose()?)
            })?,
            cards: self.list("cards", hand)?,
            number: self.field("hand", whole(u64::MAX))?,
            first: self.field("first", whole(MOST_PLAYERS))?,
            chips: self.list("starting_chips", &chips)?,
        };
        Ok(Record {
            setup,
            actions: self.pairs("actions", |text| text.extract())?,
            chips: self.list("chips", &chips)?,
            pot: self.field("pot", &chips)?,
            evening: if format >= 2 { self.evening()? } else { SessionHistory::default() },
        })
    }

    fn evening(&self) -> PyResult<SessionHistory> {
        const MOST_GAIN: i128 = 1 << 120;
        Ok(SessionHistory {
            totals: self.pairs("totals", |total| options::whole(total, "", -MOST_GAIN..=MOST_GAIN))?,
            left: self.list("left", |name| name.extract())?,
            left_early: self.list("left_early", |name| name.extract())?,
            joined: self.pairs("joined", whole(Table::MOST_CHIPS))?,
            added: self.pairs("added", whole(Table::MOST_CHIPS))?,
        })
    }

    fn pairs<T>(
        &self,
        name: &str,
        read: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Vec<(Name, T)>> {
        self.list(name, |pair| {
            let [name, value] = &each(2, pair, "", |item| Ok(item.clone()))?[..] else {
                return Err(invalid!("no pair").into());
            };
            Ok((name.extract()?, read(value)?))
        })
    }

    /// Some stores drop a null or an empty list, so a missing field is read as `None`.
    fn field<T>(&self, name: &str, read: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<T>) -> PyResult<T> {
        let (py, value) = (self.0.py(), self.0.get_item(name)?);
        let problem = if value.is_some() { "is not what to_dict() writes" } else { "is missing" };
        if_fit(py, read(&value.unwrap_or_else(|| py.None().into_bound(py))))?
            .ok_or_else(|| invalid!("its '{name}' {problem}").into())
    }

    fn list<T>(&self, name: &str, read: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>) -> PyResult<Vec<T>> {
        self.field(
            name,
            |list| if list.is_none() { Ok(Vec::new()) } else { each(MOST_ACTIONS, list, "", read) },
        )
    }

    /// Calls the class with the options, so one that the record does not name has its default.
    fn options<T: PyClass>(&self, name: &str) -> PyResult<Bound<'py, T>> {
        let class = self.0.py().get_type::<T>();
        let (given, known) = (
            self.field(name, |given| Ok(given.cast::<PyDict>()?.clone()))?,
            class.call0()?.call_method0("to_dict")?,
        );
        for option in given.keys() {
            if !known.contains(option)? {
                return Err(
                    invalid!("its '{name}' has an unknown option, perhaps of a newer cardtable").into()
                );
            }
        }
        self.field(name, |_| Ok(class.call((), Some(&given))?.cast_into()?))
    }
}

fn whole<T: TryFrom<i128> + PartialOrd + Display + Default + Copy>(
    most: T,
) -> impl Fn(&Bound<'_, PyAny>) -> PyResult<T> {
    move |number| options::whole(number, "", T::default()..=most)
}
