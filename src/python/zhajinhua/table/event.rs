//! `Event`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::common::text::choose;
use crate::python::value_objects::{self, Reduced};
use crate::python::zhajinhua::card_classes::PyHand;
use crate::python::zhajinhua::rules::PyRules;
use crate::zhajinhua::table::{Event, EventKind, Limit, Name};
use crate::zhajinhua::{Card, Rules};

/// Something that happened at a table, which anyone may know. `str()` and `.chinese` are sentences.
///
/// Its `.kind` is an action's kind, or "lose", "win" or "bonus". A bonus is paid by `.player` to
/// `.against`. When a limit forces a showdown, the first "show" names it in `.limit`.
#[pyclass(name = "Event", module = "cardtable.zhajinhua", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyEvent(pub Event);

const FIELDS: [&str; 7] = ["kind", "player", "chips", "stake", "against", "hand", "limit"];

pub fn to_hand(py: Python<'_>, cards: [Card; 3], rules: Rules) -> PyResult<PyHand> {
    PyHand::under(cards, &Bound::new(py, PyRules::from(rules))?)
}

pub fn card_names(cards: &[Card; 3]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

#[pymethods]
impl PyEvent {
    /// An `Action`'s kind; or "lose" a comparison, "show" a hand to all, "win" chips, or pay a "bonus".
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind.name()
    }

    /// Who did it.
    #[getter]
    fn player(&self) -> &Name {
        &self.0.player
    }

    /// What the player paid; or for a win, took from the pot.
    #[getter]
    fn chips(&self) -> u64 {
        self.0.chips
    }

    /// The new stake of a raise; else None.
    #[getter]
    fn stake(&self) -> Option<u64> {
        self.0.stake
    }

    /// The other player in a comparison, or the winner who is paid a bonus; else None.
    #[getter]
    fn against(&self) -> Option<&Name> {
        self.0.against.as_ref()
    }

    /// "max_rounds" or "pot_limit" in the first show of a showdown that this limit forced; else None.
    #[getter]
    fn limit(&self) -> Option<&'static str> {
        self.0.limit.map(Limit::name)
    }

    /// The sentence in Chinese.
    #[getter]
    fn chinese(&self) -> String {
        let [_, chinese] = self.0.in_words();
        chinese
    }

    /// The `Hand` that is shown; else None.
    #[getter]
    fn hand(&self, py: Python<'_>) -> PyResult<Option<PyHand>> {
        self.0.hand.map(|(cards, rules)| to_hand(py, cards, rules)).transpose()
    }

    /// Return the fields as a dict that JSON can hold.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let fields = value_objects::attributes(slf, &FIELDS)?;
        fields.set_item("hand", slf.get().0.hand.map(|(cards, _)| card_names(&cards)))?;
        Ok(fields)
    }

    /// The sentence in English and in Chinese, with "you" for `listener`.
    fn _as_told_to(&self, listener: String) -> [String; 2] {
        self.0.as_told_to(&Name::Text(listener.into()))
    }

    fn __str__(&self) -> String {
        let [english, _] = self.0.in_words();
        english
    }

    fn __repr__(&self) -> String {
        format!("<Event {}>", self.__str__())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        value_objects::reduce_with_state(slf, 2, value_objects::attributes(slf, &FIELDS)?.values().to_tuple())
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (kind, player, chips, stake, against, hand, limit): (
            String,
            _,
            _,
            _,
            _,
            Option<Py<PyHand>>,
            Option<String>,
        ) = match version {
            1 => state.extract().map(|(kind, player, chips, stake, against, hand)| {
                (kind, player, chips, stake, against, hand, None)
            })?,
            _ => value_objects::stored_state(version, 2, state)?,
        };
        let hand = hand.map(|hand| (hand.get().cards, hand.get().rules.get().rules));
        Ok(Self(Event {
            kind: choose("kind", &kind, EventKind::NAMED)?,
            player,
            chips,
            stake,
            against,
            hand,
            limit: limit.map(|limit| choose("limit", &limit, Limit::NAMED)).transpose()?,
        }))
    }
}
