//! `check`, `check_many`, `extract` and `Verdict`.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use super::batches::Batch;
use super::expression::PyExpression;
use super::numbers::{Exacts, to_fraction, to_tuple};
use super::rules::read_rules;
use super::solving::ask;
use crate::common::text::choose;
use crate::game24::{self, Finding, Limit, Reason, Verdict};
use crate::python::convert::columns::Column;
use crate::python::convert::errors::{at, wrong_type};
use crate::python::convert::options::{self, Given};
use crate::python::value_objects::{self, Reduced};

/// What `check` makes of an answer. It is true when the answer is right.
#[pyclass(name = "Verdict", module = "cardtable.game24", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyVerdict(Verdict);

#[pymethods]
impl PyVerdict {
    /// "ok", "solvable" for a false claim of no solution, or the first fault of "too_long", "syntax",
    /// "operator", "cards", "division_by_zero", "fraction", "negative" and "value".
    #[getter]
    fn reason(&self) -> &'static str {
        self.0.reason().name()
    }

    /// What to tell the player.
    #[getter]
    fn message(&self) -> String {
        self.0.message()
    }

    /// The `Expression` that was read, or None if the answer has no value.
    #[getter]
    fn expression(&self) -> Option<PyExpression> {
        self.0.reading.as_ref().map(|(expression, _)| PyExpression(expression.clone()))
    }

    /// What the answer comes to, as a Fraction, or None.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.reading.as_ref().map(|(_, value)| to_fraction(py, value)).transpose()
    }

    /// The cards that the answer should use and does not.
    #[getter]
    fn missing<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_tuple(py, &self.0.missing)
    }

    /// The numbers in the answer that no card is left for.
    #[getter]
    fn extra<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_tuple(py, &self.0.extra)
    }

    fn __bool__(&self) -> bool {
        self.0.reason() == Reason::Ok
    }

    fn __str__(&self) -> String {
        self.0.message()
    }

    fn __repr__(&self) -> String {
        format!("<Verdict {}: {}>", self.reason(), self.message())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        value_objects::reduce_with_state(
            slf,
            value_objects::attributes(slf, &["reason", "message", "expression", "missing", "extra"])?
                .values()
                .to_tuple(),
        )
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (reason, message, expression, missing, extra): (
            String,
            String,
            Option<Py<PyExpression>>,
            Exacts,
            Exacts,
        ) = value_objects::stored_state(version, state)?;
        Ok(Self(Verdict {
            finding: Finding::Stored {
                reason: choose("reason", &reason, &Reason::ALL.map(|reason| (reason.name(), reason)))?,
                message: message.into(),
            },
            reading: expression.map(|expression| (expression.get().0.clone(), expression.get().0.value())),
            missing: missing.0,
            extra: extra.0,
        }))
    }
}

fn read_answer<'a>(answer: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    if let Ok(text) = answer.cast::<PyString>() {
        return Ok(text.to_string_lossy());
    }
    let expression =
        answer.cast::<PyExpression>().map_err(|_| wrong_type("an answer must be text", answer))?;
    Ok(expression.get().0.to_string().into())
}

/// Judge a typed answer, and return a `Verdict` that is true if it is right.
///
/// >>> check("Answer: (1+2+3)×4 = 24", [1, 2, 3, 4])
/// <Verdict ok: Right.>
/// >>> check("1+2+3+4", [1, 2, 3, 4]).message
/// 'That comes to 10, not 24.'
///
/// The text is never run as code, and no text makes this raise. It may claim that there is no
/// solution. The cards are 1 to 8 whole numbers of 0 or more.
#[pyfunction]
#[pyo3(signature = (answer, cards, target = Given::NOT, *, rules = Given::NOT), text_signature = "(answer, cards, target=24, *, rules='standard')")]
pub fn check(
    answer: &Bound<'_, PyAny>,
    cards: &Bound<'_, PyAny>,
    target: Given,
    rules: Given,
) -> PyResult<PyVerdict> {
    let answer = read_answer(answer)?;
    ask((cards, target, rules), Limit::CHECK, |cards, target, rules, stop| {
        game24::check(&answer, cards, target, rules, stop)
    })
    .map(PyVerdict)
}

/// Return `check` of each answer with its hand, as a list. The rest is as in `solve_many`.
#[pyfunction]
#[pyo3(
    signature = (answers, hands, target = Given::NOT, *, rules = Given::NOT, threads = None),
    text_signature = "(answers, hands, target=24, *, rules='standard', threads=None)"
)]
pub fn check_many<'py>(
    answers: &Bound<'py, PyAny>,
    hands: &Bound<'py, PyAny>,
    target: Given<'py>,
    rules: Given,
    threads: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, rules, threads) = (hands.py(), read_rules(&rules)?, options::threads(threads)?);
    let mut batch = Batch::new(hands, &target, rules.faces, Limit::CHECK)?;
    let (mut answers, list) =
        (Column::beside_hands(answers, "answers", batch.rows)?, batch.room_for_objects()?);
    while let Some(chunk) = batch.next_chunk()? {
        let objects = (0..chunk.len()).map(|_| answers.next_row()).collect::<PyResult<Vec<_>>>()?;
        let texts = objects.iter().zip(chunk.first_row..).map(|(answer, row)| {
            read_answer(answer).map_err(|error| at(py, error, format_args!("row {row}")))
        });
        let (texts, mut verdicts) =
            (texts.collect::<PyResult<Vec<_>>>()?, vec![Verdict::default(); chunk.len()]);
        chunk.fill(py, threads, &mut verdicts, |row, stop| {
            game24::check(&texts[row], chunk.hand(row), chunk.target(row), rules, stop)
        })?;
        verdicts
            .into_iter()
            .try_for_each(|verdict| list.append(value_objects::untracked(py, PyVerdict(verdict))?))?;
    }
    Ok(list)
}

/// Return the final answer in a long reply, for `check` to judge.
///
/// >>> extract("4*6 is 24, so...\n**Final answer**: (1+2+3)*4\nGood luck!")
/// '(1+2+3)*4'
///
/// It takes the last <answer> element, else the last \boxed{}, else what follows the last label
/// such as "Answer:" or "答案：", else the last line that is more than a code fence or math delimiter.
#[pyfunction]
pub fn extract(text: &Bound<'_, PyAny>) -> PyResult<String> {
    let text = text.cast::<PyString>().map_err(|_| wrong_type("extract takes text", text))?;
    Ok(game24::extract(&text.to_string_lossy()).into())
}
