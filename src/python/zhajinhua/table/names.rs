//! Players' names and refusals, to and from Python.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::python::convert::errors::wrong_type;
use crate::python::convert::expected::{Discard, as_utf8, extracted};
use crate::python::convert::items::{each, is_bool};
use crate::python::imports;
use crate::zhajinhua::MOST_PLAYERS;
use crate::zhajinhua::table::{Illegal, Name};

impl<'py> IntoPyObject<'py> for &Name {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Name::Text(text) => text.as_ref().into_bound_py_any(py),
            Name::Number(number) => number.into_bound_py_any(py),
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for Name {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let read = match name.cast::<PyString>().or_none() {
            Some(text) => as_utf8(&text.to_owned()).map(|text| Self::Text(text.into())),
            None if is_bool(&name)? => None,
            None => extracted(&name)?.map(Self::Number),
        };
        read.ok_or_else(|| wrong_type("a player's name must be text, or an int of up to 63 bits", &name))
    }
}

pub fn read_names(players: &Bound<'_, PyAny>) -> PyResult<Vec<Name>> {
    each(MOST_PLAYERS, players, "players must be a count or a list of up to 18 names", |name| name.extract())
}

#[cold]
pub fn illegal_action(py: Python<'_>, illegal: &Illegal) -> PyErr {
    let [english, chinese] = illegal.in_words();
    imports::illegal_action(py)
        .and_then(|class| class.call1((english, chinese, illegal.refusal.code())))
        .map_or_else(|error| error, PyErr::from_value)
}
