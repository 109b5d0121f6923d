//! `check`, `check_many`, `grade`, `grade_many`, `extract` and `solution_index`.

use std::borrow::Cow;

use itertools::izip;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::batches::{Batch, Chunk};
use super::expression::PyExpression;
use super::game::{ask, read_game};
use super::verdict::PyVerdict;
use crate::game24::{self, Limit, Verdict};
use crate::python::convert::columns::Column;
use crate::python::convert::errors::{at, wrong_type};
use crate::python::convert::expected::{Discard, class_name, str_of};
use crate::python::convert::items::{is_bool, is_missing, plain_text};
use crate::python::convert::options::{self, Given};
use crate::python::imports;
use crate::python::signals::{check_signals_sometimes, with_stop_check};
use crate::python::value_objects;

/// A longer reply is read without the GIL, and stops at Ctrl-C.
const LONG_REPLY: usize = 100_000;

#[inline]
fn read_answer<'a>(answer: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    plain_text(answer).map_or_else(|| read_other_answer(answer).map(Into::into), |text| Ok(text.into()))
}

fn read_other_answer(answer: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(text) = answer.cast::<PyString>() {
        Ok(text.to_string_lossy().into())
    } else if let Ok(expression) = answer.cast::<PyExpression>() {
        Ok(expression.get().0.to_string())
    } else if is_missing(answer)? {
        Ok(String::new())
    } else if !is_bool(answer)? && is_made_by_spreadsheet(answer)? {
        Ok(str_of(answer)?)
    } else {
        Err(wrong_type("an answer must be text", answer))
    }
}

/// A spreadsheet makes a number of a cell in which a pupil wrote only 24, and a date of `8/3`.
fn is_made_by_spreadsheet(answer: &Bound<'_, PyAny>) -> PyResult<bool> {
    let is_numpy_date = class_name(answer)? == "datetime64";
    Ok(is_numpy_date
        || answer.hasattr("is_integer")?
        || answer.hasattr("denominator")?
        || answer.hasattr("isoformat")?)
}

/// The text of the assistant's last message, if `reply` is a chat or one of its messages.
fn without_chat<'py>(reply: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if reply.is_instance_of::<PyString>() { Ok(reply.clone()) } else { imports::reply_in(reply) }
}

/// Judge a typed answer, and return a `Verdict` that is true if it is right.
///
/// >>> check("Answer: (1+2+3)×4 = 24", [1, 2, 3, 4])
/// <Verdict ok: Right.>
/// >>> check("8-2=5, 5*4=20, 20+4=24", "2448").message
/// 'Step 1: 8-2 comes to 6, not 5.'
///
/// The answer is a formula, working in steps, or a claim that there is no solution. It is never run
/// as code, and no text makes this raise. Every = in it must be true, and of several whole attempts the
/// last counts. The cards are 1 to 20 whole numbers of 0 or more. With `strict`, no prose may follow.
#[pyfunction]
#[pyo3(
    signature = (answer, cards, target = Given::OMITTED, *, rules = Given::OMITTED, strict = Given::OMITTED),
    text_signature = "(answer, cards, target=24, *, rules='standard', strict=False)"
)]
pub fn check(
    answer: &Bound<'_, PyAny>,
    cards: &Bound<'_, PyAny>,
    target: Given,
    rules: Given,
    strict: Given,
) -> PyResult<PyVerdict> {
    let (text, strict) = (read_answer(answer)?, strict.flag_or(false, "strict")?);
    let verdict = ask((cards, target, rules), Limit::CHECK, |cards, target, rules, stop| {
        game24::check(&text, cards, target, rules, strict, stop)
    })?;
    Ok(with_answer(verdict, answer, &text))
}

#[inline]
fn with_answer(verdict: Verdict, given: &Bound<'_, PyAny>, text: &str) -> PyVerdict {
    let answer = given
        .cast_exact::<PyString>()
        .or_none()
        .map_or_else(|| PyString::new(given.py(), text), Clone::clone);
    PyVerdict { verdict, answer: Some(answer.unbind()) }
}

/// Find the final answer in a long reply, judge it, and return the `Verdict`. Its `.answer` is that text.
///
/// >>> verdict = grade("Take (1+2+3)*4. Check: 6*4 = 24.", "1234")
/// >>> verdict, verdict.answer
/// (<Verdict ok: Right.>, '(1+2+3)*4')
///
/// The reply is text, a chat's message, or a list of messages, of which the assistant's last is taken.
/// Thinking is left out, and the last answer counts, right or wrong: `check` judges it. With `marked`, only
/// an answer in a tag such as <answer>, in \boxed{} or [[ ]], or after a label such as "Answer:" counts.
#[pyfunction]
#[pyo3(
    signature = (reply, cards, target = Given::OMITTED, *, rules = Given::OMITTED, marked = Given::OMITTED),
    text_signature = "(reply, cards, target=24, *, rules='standard', marked=False)"
)]
pub fn grade(
    reply: &Bound<'_, PyAny>,
    cards: &Bound<'_, PyAny>,
    target: Given,
    rules: Given,
    marked: Given,
) -> PyResult<PyVerdict> {
    let reply = without_chat(reply)?;
    let (py, text, marked) = (reply.py(), read_answer(&reply)?, marked.flag_or(false, "marked")?);
    let (cards, target, rules) = read_game((cards, target, rules), Limit::CHECK)?;
    let (verdict, answer) = with_stop_check(py, cards.len() > 4 || text.len() > LONG_REPLY, |stop| {
        game24::grade(&text, &cards, &target, rules, marked, stop)
    })?;
    Ok(PyVerdict { verdict, answer: Some(PyString::new(py, &answer).unbind()) })
}

/// Return the place in `solutions(cards, target)` of the solution that a right answer is the same as.
///
/// >>> solution_index("4*(3+2+1)", "1234"), solution_index("2+4=6, 3+1=4, 4*6=24", "1234")
/// (0, 2)
///
/// It is None for a wrong answer, and for a claim of no solution. The cards are 1 to 6.
#[pyfunction]
#[pyo3(signature = (answer, cards, target = Given::OMITTED, *, rules = Given::OMITTED), text_signature = "(answer, cards, target=24, *, rules='standard')")]
pub fn solution_index(
    answer: &Bound<'_, PyAny>,
    cards: &Bound<'_, PyAny>,
    target: Given,
    rules: Given,
) -> PyResult<Option<usize>> {
    let answer = read_answer(answer)?;
    ask((cards, target, rules), Limit::SOLUTIONS, |cards, target, rules, stop| {
        game24::solution_index(&answer, cards, target, rules, stop)
    })
}

/// Return `check` of each answer with its hand, as a list. The rest is as in `solve_many`.
///
/// `hands` may also be one hand for all the answers, as text or as a `Puzzle`. A missing answer (None, NaN or
/// `pandas.NA`) gets the verdict of an empty one.
#[pyfunction]
#[pyo3(
    signature = (answers, hands, target = Given::OMITTED, *, rules = Given::OMITTED, strict = Given::OMITTED, threads = None),
    text_signature = "(answers, hands, target=24, *, rules='standard', strict=False, threads=None)"
)]
pub fn check_many<'py>(
    answers: &Bound<'py, PyAny>,
    hands: &Bound<'py, PyAny>,
    target: Given<'py>,
    rules: Given,
    strict: Given,
    threads: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, threads, strict) = (hands.py(), options::threads(threads)?, strict.flag_or(false, "strict")?);
    let (mut batch, mut answers) = Batch::with_answers((answers, "answers"), hands, &target, &rules)?;
    let list = batch.room_for_objects()?;
    while let Some(chunk) = batch.next_chunk()? {
        let objects = next_answers(&mut answers, chunk)?;
        let texts = each_row(&objects, chunk, read_answer)?;
        let mut verdicts = vec![Verdict::default(); chunk.len()];
        chunk.fill(py, threads, &mut verdicts, |row, stop| {
            game24::check(&texts[row], chunk.hand(row), chunk.target(row), chunk.rules(row), strict, stop)
        })?;
        for (verdict, given, text) in izip!(verdicts, &objects, &texts) {
            list.append(value_objects::untracked(py, with_answer(verdict, given, text))?)?;
        }
    }
    Ok(list)
}

/// Return `grade` of each reply with its hand, as a list. The rest is as in `check_many`.
///
/// >>> [verdict.reason for verdict in grade_many(["So 4*6 = 24.", "<think>Let me"], "4 6")]
/// ['ok', 'unfinished']
#[pyfunction]
#[pyo3(
    signature = (replies, hands, target = Given::OMITTED, *, rules = Given::OMITTED, marked = Given::OMITTED, threads = None),
    text_signature = "(replies, hands, target=24, *, rules='standard', marked=False, threads=None)"
)]
pub fn grade_many<'py>(
    replies: &Bound<'py, PyAny>,
    hands: &Bound<'py, PyAny>,
    target: Given<'py>,
    rules: Given,
    marked: Given,
    threads: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, threads, marked) = (hands.py(), options::threads(threads)?, marked.flag_or(false, "marked")?);
    let (mut batch, mut replies) = Batch::with_answers((replies, "replies"), hands, &target, &rules)?;
    let list = batch.room_for_objects()?;
    while let Some(chunk) = batch.next_chunk()? {
        let objects = each_row(&next_answers(&mut replies, chunk)?, chunk, without_chat)?;
        let texts = each_row(&objects, chunk, read_answer)?;
        let mut graded = vec![Default::default(); chunk.len()];
        chunk.fill(py, threads, &mut graded, |row, stop| {
            game24::grade(&texts[row], chunk.hand(row), chunk.target(row), chunk.rules(row), marked, stop)
        })?;
        for (verdict, answer) in graded {
            let answer = Some(PyString::new(py, &answer).unbind());
            list.append(value_objects::untracked(py, PyVerdict { verdict, answer })?)?;
        }
    }
    Ok(list)
}

fn next_answers<'py>(answers: &mut Column<'py>, chunk: &Chunk) -> PyResult<Vec<Bound<'py, PyAny>>> {
    (0..chunk.len()).map(|_| answers.next_row()).collect()
}

/// Applies `read` to each of a chunk's answers. An error names its row.
fn each_row<'a, 'py, T>(
    answers: &'a [Bound<'py, PyAny>],
    chunk: &Chunk,
    read: impl Fn(&'a Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let read_row = |(answer, row): (&'a Bound<'py, PyAny>, usize)| {
        check_signals_sometimes(answer.py(), row)?;
        read(answer).map_err(|error| at(answer.py(), error, format_args!("row {row}")))
    };
    answers.iter().zip(chunk.first_row..).map(read_row).collect()
}

/// Return the final answer in a long reply, without knowing the cards. `grade` does better with them.
///
/// >>> extract("4*6 is 24, so...\n**Final answer**: (1+2+3)*4\nGood luck!")
/// '(1+2+3)*4'
/// >>> extract("Putting the pieces together gives (7*7-1)/2 = 24.")
/// '(7*7-1)/2 = 24'
///
/// It finds the answer as `grade` does, as far as it can: the last, never the best. A reply with no
/// answer, or a missing one (None, NaN or `pandas.NA`), gives "".
#[pyfunction]
pub fn extract(text: &Bound<'_, PyAny>) -> PyResult<String> {
    let reply = without_chat(text)?;
    let text = read_answer(&reply)?;
    with_stop_check(reply.py(), text.len() > LONG_REPLY, |stop| game24::extract(&text, stop))
}
