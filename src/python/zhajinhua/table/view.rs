//! `View`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyTuple, PyType};

use super::action::PyAction;
use super::betting::PyBetting;
use super::event::{PyEvent, card_names, to_hand};
use crate::common::text::escaped;
use crate::python::imports;
use crate::python::value_objects::{self, Reduced};
use crate::python::zhajinhua::card_classes::PyHand;
use crate::python::zhajinhua::rules::PyRules;
use crate::zhajinhua::table::{Name, View};

/// All that one player may know of a table, and nothing more, in any form. It is safe to send to them.
///
/// `str()` and `.chinese` describe it in a few lines, and it draws itself in a notebook.
///
/// A player sees their own cards after looking, or once the hand is over. Two players who compare see each
/// other's cards when the hand is over, or at once in a sideshow. The comparison or showdown that ends a
/// hand is public, and so is a hand that earns a bonus or that its player shows. No other hand is.
#[pyclass(name = "View", module = "cardtable.zhajinhua", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyView(pub View);

const FIELDS: [&str; 14] = [
    "player", "hand", "shown", "turn", "round", "stake", "pot", "chips", "live", "seen", "history",
    "actions", "rules", "betting",
];

#[pymethods]
impl PyView {
    /// Whose view this is; None for a spectator's.
    #[getter]
    fn player(&self) -> Option<&Name> {
        self.0.player.as_ref()
    }

    /// Whose turn it is; None once the hand is over.
    #[getter]
    fn turn(&self) -> Option<&Name> {
        self.0.turn.as_ref()
    }

    /// The round of betting, from 1.
    #[getter]
    fn round(&self) -> u64 {
        self.0.round
    }

    /// What a blind player pays to call, in chips. A seen one pays twice that.
    #[getter]
    fn stake(&self) -> u64 {
        self.0.stake
    }

    /// The chips in the pot; 0 once it is paid out.
    #[getter]
    fn pot(&self) -> u64 {
        self.0.pot
    }

    /// The `Rules` that rank the hands.
    #[getter]
    fn rules(&self) -> PyRules {
        self.0.rules.into()
    }

    /// The table's `Betting`.
    #[getter]
    fn betting(&self) -> PyBetting {
        PyBetting(self.0.betting.clone())
    }

    /// The description in Chinese.
    #[getter]
    fn chinese(&self) -> String {
        let [_, chinese] = self.0.in_words();
        chinese
    }

    /// Who is still in the hand, in the order of play.
    #[getter]
    fn live<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.0.live)
    }

    /// Who has looked at their cards.
    #[getter]
    fn seen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.0.seen)
    }

    /// The `Event` objects of this hand.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.history.iter().cloned().map(PyEvent))
    }

    /// What the player may do, if it is their turn.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.actions.iter().cloned().map(PyAction))
    }

    /// The player's own `Hand`; None while blind, until the hand ends.
    #[getter]
    fn hand(&self, py: Python<'_>) -> PyResult<Option<PyHand>> {
        self.0.hand.map(|cards| to_hand(py, cards, self.0.rules)).transpose()
    }

    /// The other players' `Hand` objects that this one has been shown, by name.
    #[getter]
    fn shown<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let hands = self.0.shown.iter().map(|(name, cards)| Ok((name, to_hand(py, *cards, self.0.rules)?)));
        hands.collect::<PyResult<Vec<_>>>()?.into_py_dict(py)
    }

    /// Each player's chips, by name, in the order of the seats.
    #[getter]
    fn chips<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.chips.iter().map(|(name, chips)| (name, chips)).into_py_dict(py)
    }

    /// Return the fields as a dict that JSON can hold.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let (py, view, fields) = (slf.py(), &slf.get().0, value_objects::attributes(slf, &FIELDS)?);
        fields.set_item("hand", view.hand.as_ref().map(card_names))?;
        fields.set_item(
            "shown",
            view.shown.iter().map(|(name, cards)| (name, card_names(cards))).into_py_dict(py)?,
        )?;
        fields.set_item("live", PyList::new(py, &view.live)?)?;
        fields.set_item("seen", PyList::new(py, &view.seen)?)?;
        for name in ["history", "actions"] {
            let dicts = slf.getattr(name)?.try_iter()?.map(|item| item?.call_method0("to_dict"));
            fields.set_item(name, dicts.collect::<PyResult<Vec<_>>>()?)?;
        }
        for name in ["rules", "betting"] {
            fields.set_item(name, slf.getattr(name)?.call_method0("to_dict")?)?;
        }
        Ok(fields)
    }

    fn __str__(&self) -> String {
        let [english, _] = self.0.in_words();
        english
    }

    pub fn __repr__(&self) -> String {
        let whose = self.0.player.as_ref().map_or("a spectator".into(), |name| escaped(&name.to_string()));
        format!("<View of {whose}: {}>", self.__str__().replace(".\n", ". ").replace('\n', "; "))
    }

    pub fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        imports::display(slf.py(), "seats", "view_html")?.call1((slf,))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        // In two halves, as pyo3 reads tuples of up to twelve items.
        let half = |names| value_objects::attributes(slf, names).map(|fields| fields.values().to_tuple());
        value_objects::reduce_with_state(slf, 1, (half(&FIELDS[..7])?, half(&FIELDS[7..])?))
    }

    #[classmethod]
    fn _restore<'py>(_class: &Bound<'py, PyType>, version: u32, state: &Bound<'py, PyAny>) -> PyResult<Self> {
        type First<'py> = (Option<Name>, Option<Py<PyHand>>, Bound<'py, PyDict>, Option<Name>, u64, u64, u64);
        type Second<'py> = (
            Bound<'py, PyDict>,
            Vec<Name>,
            Vec<Name>,
            Vec<Py<PyEvent>>,
            Vec<Py<PyAction>>,
            Py<PyRules>,
            Py<PyBetting>,
        );
        let (
            (player, hand, shown, turn, round, stake, pot),
            (chips, live, seen, history, actions, rules, betting),
        ): (First, Second) = value_objects::stored_state(version, 1, state)?;
        let shown: Vec<(Name, Py<PyHand>)> = shown.items().extract()?;
        Ok(Self(View {
            player,
            hand: hand.map(|hand| hand.get().cards),
            shown: shown.into_iter().map(|(name, hand)| (name, hand.get().cards)).collect(),
            turn,
            round,
            stake,
            pot,
            chips: chips.items().extract()?,
            live,
            seen,
            history: history.iter().map(|event| event.get().0.clone()).collect(),
            actions: actions.iter().map(|action| action.get().0.clone()).collect(),
            rules: rules.get().rules,
            betting: betting.get().0.clone(),
        }))
    }
}
