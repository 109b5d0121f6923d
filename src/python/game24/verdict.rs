//! `Verdict`.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};

use super::expression::{PyExpression, PyStep};
use super::numbers::{Exacts, to_fraction, to_json, to_tuple};
use crate::common::number::Number;
use crate::common::text::choose;
use crate::game24::{Finding, Progress, Reason, Stored, Verdict};
use crate::python::value_objects::{self, Reduced};

/// What `check` makes of an answer. It is true when the answer is right.
#[pyclass(name = "Verdict", module = "cardtable.game24", frozen, eq, hash)]
pub struct PyVerdict {
    pub verdict: Verdict,
    /// The text that was judged; None in a verdict that 0.1 or 0.2 pickled.
    #[pyo3(get)]
    pub answer: Option<Py<PyString>>,
}

impl PyVerdict {
    fn answer_text<'a>(&'a self, py: Python<'a>) -> Option<Cow<'a, str>> {
        self.answer.as_ref().map(|answer| answer.bind(py).to_string_lossy())
    }
}

impl PartialEq for PyVerdict {
    fn eq(&self, other: &Self) -> bool {
        Python::attach(|py| self.answer_text(py) == other.answer_text(py)) && self.verdict == other.verdict
    }
}

impl Hash for PyVerdict {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.verdict.hash(hasher);
        Python::attach(|py| self.answer_text(py).hash(hasher));
    }
}

#[pymethods]
impl PyVerdict {
    /// "ok"; "empty" for no answer at all; "unfinished" for a reply cut off while thinking; "solvable" for a
    /// false claim of no solution; or the first fault of "too_long", "syntax", "operator",
    /// "cards", "division_by_zero", "fraction", "negative" and "value".
    #[getter]
    fn reason(&self) -> &'static str {
        self.verdict.reason().name()
    }

    /// What to tell the player.
    #[getter]
    fn message(&self) -> String {
        self.verdict.message()
    }

    /// The message in Chinese.
    #[getter]
    fn chinese(&self) -> String {
        self.verdict.chinese()
    }

    /// The `Expression` that was read, or that the working amounts to, or None if the answer has no value.
    #[getter]
    fn expression(&self) -> Option<PyExpression> {
        self.verdict.reading.as_ref().map(|(expression, _)| PyExpression(expression.clone()))
    }

    /// What the answer comes to, as a Fraction, or None.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.verdict.reading.as_ref().map(|(_, value)| to_fraction(py, value)).transpose()
    }

    /// The cards that the answer should use and does not.
    #[getter]
    fn missing<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_tuple(py, &self.verdict.missing)
    }

    /// The numbers that the answer uses and the hand lacks, or that it uses too often.
    #[getter]
    fn extra<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_tuple(py, &self.verdict.extra)
    }

    /// The `Step` objects that are sound, up to the first that is not.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.verdict.steps_and_remaining().0.into_iter().map(PyStep))
    }

    /// The numbers on the table after `steps`: unused cards and results, sorted unless their order counts.
    #[getter]
    fn remaining<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_tuple(py, &self.verdict.steps_and_remaining().1)
    }

    /// Return "ok" and the fields but `answer` as a dict that JSON can hold. Fractions are text such as "1/2".
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (dict, (steps, remaining)) = (PyDict::new(py), self.verdict.steps_and_remaining());
        let list = |numbers: &[Number]| {
            numbers.iter().map(|number| to_json(py, number)).collect::<PyResult<Vec<_>>>()
        };
        let reading = self.verdict.reading.as_ref();
        dict.set_item("ok", self.__bool__())?;
        dict.set_item("value", reading.map(|(_, value)| to_json(py, value)).transpose()?)?;
        dict.set_item("reason", self.reason())?;
        dict.set_item("message", self.message())?;
        dict.set_item("missing", list(&self.verdict.missing)?)?;
        dict.set_item("extra", list(&self.verdict.extra)?)?;
        dict.set_item("chinese", self.chinese())?;
        dict.set_item("expression", reading.map(|(expression, _)| expression.to_string()))?;
        dict.set_item("steps", steps.iter().map(ToString::to_string).collect::<Vec<_>>())?;
        dict.set_item("remaining", list(&remaining)?)?;
        Ok(dict)
    }

    /// Return a row for a data frame, with one type in each field.
    ///
    /// >>> check("8/4+1", [1, 4, 8]).to_row()
    /// {'ok': False, 'reason': 'value', 'answer': '8/4+1', 'value': 3.0, 'message': 'That comes to 3, not 24.'}
    ///
    /// "value" is None if the answer has none.
    fn to_row<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let row = PyDict::new(py);
        row.set_item(intern!(py, "ok"), self.__bool__())?;
        row.set_item(intern!(py, "reason"), self.reason())?;
        row.set_item(intern!(py, "answer"), self.answer_text(py))?;
        row.set_item(intern!(py, "value"), self.verdict.reading.as_ref().map(|(_, value)| value.to_f64()))?;
        row.set_item(intern!(py, "message"), self.message())?;
        Ok(row)
    }

    fn __bool__(&self) -> bool {
        self.verdict.reason() == Reason::Ok
    }

    fn __str__(&self) -> String {
        self.verdict.message()
    }

    fn __repr__(&self) -> String {
        format!("<Verdict {}: {}>", self.reason(), self.message())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let state =
            |names: &[&str]| value_objects::attributes(slf, names).map(|fields| fields.values().to_tuple());
        let first = state(&["reason", "message", "expression", "missing", "extra"])?;
        value_objects::reduce_with_state(
            slf,
            3,
            (first, state(&["chinese", "steps", "remaining"])?, &slf.get().answer),
        )
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        type First = (String, String, Option<Py<PyExpression>>, Exacts, Exacts);
        type Added<'py> = (String, Bound<'py, PyTuple>, Exacts);
        let (first, added, answer): (First, Option<Added>, _) = match version {
            1 => (state.extract()?, None, None),
            2 => state.extract().map(|(first, added)| (first, added, None))?,
            _ => value_objects::stored_state(version, 3, state)?,
        };
        let (reason, english, expression, Exacts(missing), Exacts(extra)) = first;
        let reason = choose("reason", &reason, &Reason::ALL.map(|reason| (reason.name(), reason)))?;
        let reading = expression.map(|expression| (expression.get().0.clone(), expression.get().0.value()));
        let (chinese, progress) = match added {
            Some((chinese, steps, Exacts(remaining))) => {
                let steps = steps
                    .iter()
                    .map(|step| Ok(step.cast::<PyStep>()?.get().0.clone()))
                    .collect::<PyResult<_>>()?;
                (Some(chinese), Progress::Listed { steps, remaining })
            }
            None => (
                None,
                Progress::of_first_release(reason, reading.as_ref().map(|(read, _)| read), &missing, &extra),
            ),
        };
        let finding = Finding::Stored(Stored { reason, english, chinese }.into());
        Ok(Self { verdict: Verdict { finding, progress, reading, missing, extra }, answer })
    }
}
