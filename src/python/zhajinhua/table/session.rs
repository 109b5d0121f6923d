//! `Table`.

use std::sync::{Mutex, MutexGuard};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple, PyType};
use smallvec::SmallVec;

use super::action::PyAction;
use super::betting::read_betting;
use super::event::PyEvent;
use super::names::{illegal_action, read_names};
use super::record::{read_record, write_record};
use super::view::PyView;
use crate::common::error::invalid;
use crate::common::text::quote;
use crate::python::convert::errors::show;
use crate::python::convert::expected::{Discard, is_iterable, is_mapping, unpoisoned};
use crate::python::convert::items::each;
use crate::python::convert::options::{self, Given};
use crate::python::value_objects::Reduced;
use crate::python::zhajinhua::reading::read_table;
use crate::python::zhajinhua::rules_argument::RulesArgument;
use crate::zhajinhua::table::{Event, Illegal, Name, Record, Request, Setup, Table};
use crate::zhajinhua::{MOST_PLAYERS, settle_jokers};

/// A game of Zha Jin Hua with betting, for play chips. The first hand is dealt at once.
///
/// >>> table = Table(["Ann", "Bo"], chips=100)
/// >>> table.play("raise 5"), table.play("弃牌"), table.payoffs
/// ((<Event Ann raises to 5, paying 5>,), (<Event Bo folds>, <Event Ann wins 7>), {'Ann': 1, 'Bo': -1})
///
/// `players` is a count or a list of names. `chips` is one number, or a dict by name. `hands` fixes the
/// first hand's cards. With a seed, hand k has the cards of round k of `deal_many`, so anyone who knows or
/// guesses the seed knows every card. A table holds all the cards: show players only their `view`.
#[pyclass(name = "Table", module = "cardtable.zhajinhua", frozen)]
pub struct PyTable(Mutex<Table>);

impl PyTable {
    /// No Python code may run while this is held.
    fn table(&self) -> MutexGuard<'_, Table> {
        unpoisoned(self.0.lock())
    }

    fn by_name<'py, T: IntoPyObject<'py> + Copy>(
        &self,
        py: Python<'py>,
        values: fn(&Table) -> Vec<(Name, T)>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let values = values(&self.table());
        values.iter().map(|(name, value)| (name, *value)).into_py_dict(py)
    }

    /// Does something that the table may refuse.
    fn attempt<T>(
        &self,
        py: Python<'_>,
        action: impl FnOnce(&mut Table) -> Result<T, Box<Illegal>>,
    ) -> PyResult<T> {
        let outcome = action(&mut self.table());
        outcome.map_err(|illegal| illegal_action(py, &illegal))
    }
}

/// Gives `play` what `action` asks for.
pub fn with_request<T>(action: &Bound<'_, PyAny>, play: impl FnOnce(Request) -> T) -> PyResult<T> {
    if let Ok(action) = action.cast_exact::<PyAction>() {
        return Ok(play(Request::Action(&action.get().0)));
    }
    let text = match action.cast::<PyString>().or_none() {
        Some(text) => text.to_string_lossy(),
        // In angle brackets, no other object can read as an action.
        None => format!("<{}>", show(action)?).into(),
    };
    Ok(play(Request::Text(&text)))
}

fn read_players(players: &Bound<'_, PyAny>) -> PyResult<Vec<Name>> {
    if !is_iterable(players)? {
        return Ok((0..options::whole(players, "players", 2..=MOST_PLAYERS as i64)?)
            .map(Name::Number)
            .collect());
    }
    read_names(players)
}

/// The values of a dict by name, in the order of `names`.
fn in_seat_order<T>(what: &str, names: &[Name], mut given: Vec<(Name, T)>) -> PyResult<Vec<T>> {
    if let Some((stranger, _)) = given.iter().find(|(name, _)| !names.contains(name)) {
        return Err(
            invalid!("{what} names {}, who is not among the players", quote(&stranger.to_string())).into()
        );
    }
    let take = |name: &Name| match given.iter().position(|(other, _)| other == name) {
        Some(at) => Ok(given.swap_remove(at).1),
        None => Err(invalid!("{what} has nothing for {}", quote(&name.to_string())).into()),
    };
    names.iter().map(take).collect()
}

fn read_chips(chips: &Given, names: &[Name]) -> PyResult<Vec<u64>> {
    let range = || 0..=Table::MOST_CHIPS;
    let stacks = match &chips.0 {
        Some(stacks) if is_mapping(stacks)? => stacks,
        _ => return Ok(vec![chips.whole_or(1000, "chips", range())?; names.len()]),
    };
    let stack = |name: &Bound<'_, PyAny>| {
        Ok((name.extract()?, options::whole(&stacks.get_item(name)?, "chips", range())?))
    };
    in_seat_order(
        "chips",
        names,
        each(MOST_PLAYERS, stacks, "chips must be a number or a dict by name", stack)?,
    )
}

#[pymethods]
impl PyTable {
    #[new]
    #[pyo3(
        signature = (players, chips = Given::OMITTED, *, rules = None, betting = Given::OMITTED, seed = None, hands = None),
        text_signature = "(players, chips=1000, *, rules=None, betting='standard', seed=None, hands=None)"
    )]
    fn new<'py>(
        players: &Bound<'py, PyAny>,
        chips: Given,
        rules: Option<&Bound<'py, PyAny>>,
        betting: Given,
        seed: Option<&Bound<'py, PyAny>>,
        hands: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let (names, mut rules, mut cards) =
            (read_players(players)?, RulesArgument::new(players.py(), rules)?, Vec::new());
        if let Some(hands) = hands {
            let (keys, read) = read_table(hands, "hands", &mut rules)?;
            let keys = match is_mapping(hands)? {
                true => keys.iter().map(|key| key.extract()).collect::<PyResult<_>>()?,
                false if read.len() == names.len() => names.clone(),
                false => {
                    return Err(
                        invalid!("there are {} players, but {} hands", names.len(), read.len()).into()
                    );
                }
            };
            cards = in_seat_order("hands", &names, keys.into_iter().zip(read).collect())?;
            settle_jokers(cards.as_flattened_mut());
        }
        let (chips, betting) = (read_chips(&chips, &names)?, read_betting(&betting)?);
        let ranking = rules.ranking_under(&betting)?;
        let setup = Setup::first_hand(names.into(), chips, ranking, betting);
        Ok(Self(Table::new(Setup { seed: options::seed(seed)?, cards, ..setup })?.into()))
    }

    /// Whose turn it is; None once the hand is over.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let turn = self.table().turn().cloned();
        turn.as_ref().into_pyobject(py)
    }

    /// The chips in the pot; 0 once it is paid out.
    #[getter]
    fn pot(&self) -> u64 {
        self.table().pot()
    }

    /// Each player's chips, by name.
    #[getter]
    fn chips<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.by_name(py, Table::chips)
    }

    /// Each player's gain in this hand, by name; empty until it is over.
    #[getter]
    fn payoffs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.by_name(py, Table::payoffs)
    }

    /// Each name's net gain over all finished hands, for those who have left too. They add up to 0.
    #[getter]
    fn totals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.by_name(py, Table::totals)
    }

    /// Who took the pot; empty until the hand is over.
    #[getter]
    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let winners = self.table().winners();
        PyTuple::new(py, &winners)
    }

    /// Return the `Action` objects that the player in turn may take and can pay for.
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let actions: SmallVec<[_; 12]> = self.table().actions().map(PyAction).collect();
        PyTuple::new(py, actions)
    }

    /// Take an `Action`, or text such as "call", "raise 5", "compare Bo" or "看牌", and return the `Event` objects.
    ///
    /// With `player` it checks whose turn it is; a live player may look or fold out of turn, and a
    /// player may "show" once the hand is over. What is not allowed raises `IllegalAction`, and changes nothing.
    ///
    /// Text may be in any letter case or width, and in traditional characters:
    ///
    /// - look: look, see, 看牌, 看看, 看一下
    /// - call: call, c, chaal, bet, blind, 跟注, 跟, 跟上, 明跟, 暗跟, 闷, 闷一手
    /// - raise: raise 5, r 5, 加注到5, 加注五 (the new stake, in chips); raise, 加注, 闷加 (the next stake); 加倍
    ///   (twice the stake)
    /// - the call or the raise that costs 4 chips: bet 4, chaal 4, 下注4, 明注4, 闷4
    /// - compare: compare Bo, show, 比牌 @李四, 和李四比一下, 开李四, 开牌 2 (the second seat as dealt, if no name is a
    ///   number). The name may be left out if only one opponent is possible. Under "last_two" also see,
    ///   from a player who has looked.
    /// - all in: all in, 孤注一掷, 全押
    /// - accept and refuse: those words; and from the player who is asked, yes, 同意, 好 or no, 拒绝, 不
    /// - fold: fold, f, pack, 弃牌, 不跟, 不要了, 放弃, 扔了
    /// - show, once the hand is over: show, 亮牌
    ///
    /// Words such as 我, 也, 再 and 继续 may stand before the action, and particles such as 了 and 吧 after it.
    /// Text with anything more is chat. Out of turn, so are the casual words (看看, 放弃, 不要了, f), and a word
    /// with a particle other than 了, as 弃牌吧 may urge another player.
    #[pyo3(signature = (action, player = None))]
    fn play<'py>(&self, action: &Bound<'py, PyAny>, player: Option<Name>) -> PyResult<Bound<'py, PyTuple>> {
        let events = with_request(action, |request| {
            self.table().play(request, player.as_ref()).map(SmallVec::<[Event; 2]>::from)
        })?;
        PyTuple::new(
            action.py(),
            events.map_err(|illegal| illegal_action(action.py(), &illegal))?.into_iter().map(PyEvent),
        )
    }

    /// Return the `View` of what `player` may know, or of what a spectator may.
    #[pyo3(signature = (player = None))]
    fn view(&self, py: Python<'_>, player: Option<Name>) -> PyResult<PyView> {
        self.attempt(py, |table| table.view(player.as_ref())).map(PyView)
    }

    /// Deal the next hand. `Betting.first` says who starts, and whoever cannot ante is left out.
    ///
    /// It raises `IllegalAction` if this hand is not over, or if fewer than two players can ante.
    fn next_hand(&self, py: Python<'_>) -> PyResult<()> {
        Ok(self.attempt(py, Table::next_hand)??)
    }

    /// Seat a player last: at once between hands, and otherwise when this hand ends.
    fn join(&self, name: Name, chips: &Bound<'_, PyAny>) -> PyResult<()> {
        let count = options::whole(chips, "chips", 0..=Table::MOST_CHIPS)?;
        Ok(self.attempt(chips.py(), |table| table.join(name, count))??)
    }

    /// Top a player up: at once between hands, and otherwise when this hand ends.
    fn add_chips(&self, name: Name, chips: &Bound<'_, PyAny>) -> PyResult<()> {
        let count = options::whole(chips, "chips", 0..=Table::MOST_CHIPS)?;
        Ok(self.attempt(chips.py(), |table| table.add_chips(&name, count))??)
    }

    /// Fold the player's hand if it is live, free the seat and the name, and return the player's chips.
    ///
    /// The fold, and what it leads to, is added to `view().history`.
    fn leave(&self, py: Python<'_>, name: Name) -> PyResult<u64> {
        self.attempt(py, |table| table.leave(&name))
    }

    /// Return a table that goes on from here by itself. Without a seed, its later hands are its own.
    fn copy(&self) -> Self {
        Self(self.table().clone().into())
    }

    /// Return a record that JSON can hold, for `from_dict`. It holds every card, so keep it secret.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let record = Record::of(&self.table());
        write_record(py, &record)
    }

    /// Return the table of a record, by replaying its actions. One that does not add up raises ValueError.
    ///
    /// The record's digest is a checksum, and no signature: whoever can write the file can forge a record.
    /// A record of format 1 has no totals, so they count from the saved hand on.
    #[classmethod]
    fn from_dict(_class: &Bound<'_, PyType>, record: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(read_record(record)?.into()))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.view(py, None)?.__repr__().replacen("View of a spectator", "Table", 1))
    }

    fn _repr_html_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        PyView::_repr_html_(&Bound::new(py, self.view(py, None)?)?)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        Ok((slf.get_type().getattr("from_dict")?, PyTuple::new(slf.py(), [slf.get().to_dict(slf.py())?])?))
    }
}
