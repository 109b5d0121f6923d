//! `Action`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::common::text::escaped;
use crate::python::convert::options::{self, Given};
use crate::python::value_objects::{self, Reduced};
use crate::zhajinhua::table::{Action, Kind, Name};

/// Something that a player may do, as `Table.actions()` offers it. `str()` is text that `play` reads.
///
/// >>> action = Table(2).actions()[2]
/// >>> str(action), action.chinese, action.cost
/// ('raise 2', '加注到 2', 2)
#[pyclass(name = "Action", module = "cardtable.zhajinhua", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyAction(pub Action);

#[pymethods]
impl PyAction {
    #[new]
    #[pyo3(signature = (kind, *, stake = None, against = None, cost = Given::OMITTED), text_signature = "(kind, *, stake=None, against=None, cost=0)")]
    fn new(
        kind: &Bound<'_, PyAny>,
        stake: Option<&Bound<'_, PyAny>>,
        against: Option<Name>,
        cost: Given,
    ) -> PyResult<Self> {
        let stake = stake.map(|stake| options::whole(stake, "stake", 1..=u64::MAX)).transpose()?;
        Ok(Self(Action::new(
            options::word(kind, "kind", Kind::NAMED)?,
            stake,
            against,
            cost.whole_or(0, "cost", 0..=u64::MAX)?,
        )?))
    }

    /// "look", "call", "raise", "compare", "all_in", "accept", "refuse", "fold" or "show".
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    /// The new stake of a raise, in chips; else None.
    #[getter]
    fn stake(&self) -> Option<u64> {
        self.0.stake()
    }

    /// The other player of a compare; else None.
    #[getter]
    fn against(&self) -> Option<&Name> {
        self.0.against()
    }

    /// The chips that it takes.
    #[getter]
    fn cost(&self) -> u64 {
        self.0.cost()
    }

    /// Text that `play` reads, in Chinese.
    #[getter]
    fn chinese(&self) -> String {
        escaped(&self.0.chinese())
    }

    /// Return the fields as a dict that JSON can hold and `Action(**fields)` takes.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        value_objects::attributes(slf, &["kind", "stake", "against", "cost"])
    }

    fn __str__(&self) -> String {
        escaped(&self.0.to_string())
    }

    fn __repr__(&self) -> String {
        match self.0.cost() {
            0 => format!("<Action {}>", self.__str__()),
            cost => format!("<Action {}, costs {cost}>", self.__str__()),
        }
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        value_objects::reduce_with_options(slf, PyTuple::empty(slf.py()), Self::to_dict(slf)?)
    }
}
