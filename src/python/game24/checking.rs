//! `check`, `check_many`, `grade`, `grade_many`, `extract` and `solution_index`.

use std::borrow::Cow;

use itertools::izip;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::batches::{Batch, Chunk};
use super::expression::PyExpression;
use super::game::{ask, read_game};
use super::verdict::PyVerdict;
use crate::common::error::Result;
use crate::common::parallel::StopCheck;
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
/// The answer is a formula, working in steps, or a claim that there is no solution. It is never run as
/// code, and no text makes this raise. The cards are 1 to 20 whole numbers of 0 or more. Every = must be
/// true. With `strict`, no prose may follow, except a closing sentence that only repeats the result.
///
/// A formula may hold:
///
/// - full-width and look-alike signs, all shapes of bracket, x for times, and multiplication without a
///   sign. Between digits or brackets, 一, 十 and 二 are −, + and =. A leading minus is a subtraction, never a
///   bullet.
/// - the words 加, 加上, 减, 减去, 乘, 乘以, 除以 and their traditional forms, plus, minus, times, multiplied by and
///   divided by; and for the equals sign 等于, 得, equals or is.
/// - A T J Q K, Chinese numerals up to 九十九, and a line of the times table such as 三八二十四.
/// - around it Markdown, LaTeX, a label such as "Answer:", a question's number, or the cards before a
///   colon.
///
/// Mixed numbers such as 1 1/2 are refused, and so is a bare 除, which people read both ways round. Nothing
/// is trimmed off a formula: a word or sign that touches it and would change it (squared, half of, 再加1)
/// gives "syntax". So does wrong working with a stray number outside its steps.
///
/// In working, each step takes numbers off the table and puts its result back:
///
/// - Words between the steps, step numbers and notes such as "(left: 4 6)" are ignored.
/// - Of several whole attempts the last counts, right or wrong. An attempt is a formula over all the cards,
///   or working that uses them all.
/// - No step is passed over, except a check: a true equation that repeats a step of the answer, or follows
///   a word such as Check or 验算.
/// - The steps may stand in any order. One may write out an earlier result again, or go on from the last
///   result (再乘4等于24).
/// - A decimal of six places or more stands for its step's exact result, if it is within one part in
///   100,000.
/// - `8/3` may mean an earlier result or two cards, and the working is right if either reading is. Up to
///   1,000 readings and orders are tried, the likeliest first.
///
/// A claim of no solution is a sentence, or closes one, and has one of a fixed table of forms: "no
/// solution", "unsolvable", "impossible to make 24", 无解, 算不出24 and their like. It is void if it is
/// qualified ("without fractions"), doubted, asked, denied, offered with an "or", or withdrawn later;
/// giving up is no claim. With more than 8 cards, or 5 under the wider rules, a claim cannot be checked,
/// and gets "syntax".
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
/// The reply is text, a chat's message, or a list of messages, of which the assistant's last is taken. The
/// time is in proportion to its length.
///
/// - Thinking is left out. It stands in an analysis channel, or in a tag whose name holds think, thought or
///   reasoning, such as `<think>` or `[THINK]`. All before a lone closing tag is thinking too.
/// - A mark is `\boxed{}`, `[[ ]]`, a tag whose name holds answer or solution, or a label such as
///   "Answer:", "The solution is" or "答案：". The innermost counts. A label marks the rest of its line and
///   further lines that go on with a sign; on an empty line, it marks the next paragraph. A tag need not be
///   closed, as a model that is told to stop at `</answer>` never writes it. A box takes in a sign or a factor
///   beside it, but neither another box nor a formula of three numbers or more is a factor.
/// - Unless `marked`, these are answers too: a formula over the cards, a formula with as many numbers that
///   is set equal to the target, a run of consecutive equations that uses the cards, and a claim of no
///   solution. After a tag, a box or a label that says "answer", such a formula counts only if it is set
///   equal to the target, or follows a retraction (no, wait, actually, 不对).
/// - The last answer counts, right or wrong, and `check` judges it. An empty mark is skipped. So is what
///   only repeats the answer before it: one of its steps, the bare target, or its steps after a word such
///   as Check.
/// - A mark is judged whole, and may have 20,000 bytes. It gets "syntax" if it holds two guesses that
///   `solution_index` tells apart, if an unknown word touches its formula, or if a word in its clause
///   denies it.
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
    let (threads, strict) = (options::threads(threads)?, strict.flag_or(false, "strict")?);
    let rows = Batch::with_answers((answers, "answers"), hands, &target, &rules)?;
    judge_rows(
        rows,
        threads,
        |answer| Ok(answer.clone()),
        |text, chunk, row, stop| {
            let verdict =
                game24::check(text, chunk.hand(row), chunk.target(row), chunk.rules(row), strict, stop)?;
            Ok((verdict, None))
        },
    )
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
    let (threads, marked) = (options::threads(threads)?, marked.flag_or(false, "marked")?);
    let rows = Batch::with_answers((replies, "replies"), hands, &target, &rules)?;
    judge_rows(rows, threads, without_chat, |text, chunk, row, stop| {
        let (verdict, found) =
            game24::grade(text, chunk.hand(row), chunk.target(row), chunk.rules(row), marked, stop)?;
        Ok((verdict, Some(found)))
    })
}

/// A verdict for each row. `text_in` takes a row's text out of its cell. `judge` also returns the part of that
/// text that it judged, unless that is all of it.
fn judge_rows<'py>(
    (mut batch, mut answers): (Batch<'py>, Column<'py>),
    threads: Option<usize>,
    text_in: impl Fn(&Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>>,
    judge: impl Fn(&str, &Chunk, usize, &StopCheck) -> Result<(Verdict, Option<String>)> + Sync + Send,
) -> PyResult<Bound<'py, PyList>> {
    let list = batch.room_for_objects()?;
    let py = list.py();
    while let Some(chunk) = batch.next_chunk()? {
        let cells = (0..chunk.len()).map(|_| answers.next_row()).collect::<PyResult<Vec<_>>>()?;
        let objects = each_row(&cells, chunk, &text_in)?;
        let texts = each_row(&objects, chunk, read_answer)?;
        let mut judged = vec![Default::default(); chunk.len()];
        chunk.fill(py, threads, &mut judged, |row, stop| judge(&texts[row], chunk, row, stop))?;
        for ((verdict, part), given, text) in izip!(judged, &objects, &texts) {
            let verdict = match part {
                Some(part) => PyVerdict { verdict, answer: Some(PyString::new(py, &part).unbind()) },
                None => with_answer(verdict, given, text),
            };
            list.append(value_objects::untracked(py, verdict)?)?;
        }
    }
    Ok(list)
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
