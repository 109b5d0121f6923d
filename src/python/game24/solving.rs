//! The solver's functions.

use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::batches::Batch;
use super::expression::PyExpression;
use super::game::ask;
use crate::common::number::LIMIT;
use crate::game24::{self, Limit, Window};
use crate::python::convert::arrays::zeros;
use crate::python::convert::options::{self, Given};
use crate::python::imports::drawn_list;
use crate::python::signals::with_workers;
use crate::python::value_objects::untracked;

/// Return an `Expression` that makes `target` from 1 to 8 cards, or None if there is none.
///
/// >>> print(solve([3, 3, 8, 8]))
/// 8/(3-8/3)
///
/// Every function of this module reads cards alike:
///
/// - A card is an int, a Fraction, a float or text. A hand is a list of cards, one string, or a `Puzzle`.
/// - In a string, spaces, commas, semicolons and their Chinese forms separate cards. Brackets, quotes and
///   suits are ignored. A is 1, T is 10, and J, Q and K are 11, 12 and 13.
/// - With no separator, four digits are four cards ("1044" is 1 0 4 4), and one or two digits are one
///   number. Beside a letter each character is a card, and 10 is ten ("10JQK").
/// - Text that could be read two ways is refused: "388", "2,448", "1,5 2 4 2", "3-3-8-8".
/// - A float means the decimal that it prints as, so 0.1 is exactly a tenth. More than nine places are
///   refused: give a Fraction, or "1/3". Numerators and denominators go up to 10**18.
///
/// The expression uses as few cards as the rules allow, and no fraction or negative step where whole cards
/// need none. Under the wider rules it uses + - * / alone where they suffice, even with more cards or a
/// fraction.
#[pyfunction]
#[pyo3(signature = (cards, target = Given::OMITTED, *, rules = Given::OMITTED), text_signature = "(cards, target=24, *, rules='standard')")]
pub fn solve(cards: &Bound<'_, PyAny>, target: Given, rules: Given) -> PyResult<Option<PyExpression>> {
    Ok(ask((cards, target, rules), Limit::SOLVE, game24::solve)?.map(PyExpression))
}

/// Return whether 1 to 8 cards can make `target`.
#[pyfunction]
#[pyo3(signature = (cards, target = Given::OMITTED, *, rules = Given::OMITTED), text_signature = "(cards, target=24, *, rules='standard')")]
pub fn solvable(cards: &Bound<'_, PyAny>, target: Given, rules: Given) -> PyResult<bool> {
    ask((cards, target, rules), Limit::SOLVE, game24::solvable)
}

/// Return the distinct ways to make `target` from 1 to 6 cards, simplest first.
///
/// >>> [str(way) for way in solutions([1, 2, 3, 4])]
/// ['(1+2+3)*4', '1*2*3*4', '(1+3)*(2+4)']
///
/// To compare two solutions, write a letter for each card value: equal cards share a letter, and 0 stays 0.
/// They are the same if algebra turns one into the other, as with `a*(b+c)` and `(c+b)*a`; or if it does so
/// once factors and divisors worth 1 are dropped, as with `x*1` and `x/1`, or `+a-a` and `*a/a`; or if a
/// chain of such pairs links them. So `2+2` and `2*2` differ. The algebra is tested at fixed values modulo
/// 2**61 - 1.
///
/// By this rule the 1,362 solvable hands of 1..13 have 3,015 solutions. The published count is 3,017: for 1
/// 1 5 5 and 5 5 7 7 it lists both `(a+b)*(a-b)` and `a*a-b*b`.
#[pyfunction]
#[pyo3(signature = (cards, target = Given::OMITTED, *, rules = Given::OMITTED), text_signature = "(cards, target=24, *, rules='standard')")]
pub fn solutions<'py>(cards: &Bound<'py, PyAny>, target: Given, rules: Given) -> PyResult<Bound<'py, PyAny>> {
    let found = ask((cards, target, rules), Limit::SOLUTIONS, game24::solutions)?;
    drawn_list(PyList::new(cards.py(), found.into_iter().map(PyExpression))?)
}

/// Return the `Expression` of 1 to 7 cards that comes nearest to `target`.
///
/// >>> closest([1, 1, 1, 1]).value
/// Fraction(4, 1)
///
/// Ties go to the fewest cards, then to the lower value. None means that the rules allow no
/// expression at all.
///
/// Seven cards near 10**18 can take over a minute. Ctrl-C stops it.
#[pyfunction]
#[pyo3(signature = (cards, target = Given::OMITTED, *, rules = Given::OMITTED), text_signature = "(cards, target=24, *, rules='standard')")]
pub fn closest(cards: &Bound<'_, PyAny>, target: Given, rules: Given) -> PyResult<Option<PyExpression>> {
    Ok(ask((cards, target, rules), Limit::CLOSEST, game24::closest)?.map(PyExpression))
}

fn read_window(low: &Bound<'_, PyAny>, high: &Bound<'_, PyAny>) -> PyResult<Window> {
    Ok(Window::new(
        options::whole(low, "low", -LIMIT..=LIMIT)?,
        options::whole(high, "high", -LIMIT..=LIMIT)?,
    )?)
}

/// Return the whole numbers from `low` to `high`, both included, that 1 to 7 cards can make.
///
/// >>> targets([2, 3], 0, 10)
/// [1, 5, 6]
///
/// `high - low` may be up to 10**7.
#[pyfunction]
#[pyo3(signature = (cards, low, high, *, rules = Given::OMITTED), text_signature = "(cards, low, high, *, rules='standard')")]
pub fn targets(
    cards: &Bound<'_, PyAny>,
    low: &Bound<'_, PyAny>,
    high: &Bound<'_, PyAny>,
    rules: Given,
) -> PyResult<Vec<i64>> {
    let window = read_window(low, high)?;
    ask((cards, Given::OMITTED, rules), Limit::TARGETS, |cards, _, rules, stop| {
        game24::targets(cards, window, rules, stop)
    })
}

/// Return `solve` of each hand, as a list.
///
/// `hands` is a list or an array, or a table or column of pandas, polars, Arrow or Hugging Face datasets. A
/// table must hold only cards, and no empty cell: for hands of different lengths, use a column of lists.
/// `target` is one number or one for each hand. `threads=None` uses every core.
#[pyfunction]
#[pyo3(
    signature = (hands, target = Given::OMITTED, *, rules = Given::OMITTED, threads = None),
    text_signature = "(hands, target=24, *, rules='standard', threads=None)"
)]
pub fn solve_many<'py>(
    hands: &Bound<'py, PyAny>,
    target: Given<'py>,
    rules: Given,
    threads: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let threads = options::threads(threads)?;
    let mut batch = Batch::new(hands, &target, &rules, Limit::SOLVE)?;
    let list = batch.room_for_objects()?;
    while let Some(chunk) = batch.next_chunk()? {
        let mut found = vec![None; chunk.len()];
        chunk.fill(list.py(), threads, &mut found, |row, stop| {
            game24::solve(chunk.hand(row), chunk.target(row), chunk.rules(row), stop)
        })?;
        for solution in found {
            list.append(solution.map(|solution| untracked(list.py(), PyExpression(solution))).transpose()?)?;
        }
    }
    Ok(list)
}

/// Return `solvable` of each hand, as an array of bools. The arguments are those of `solve_many`.
///
/// >>> solvable_many([[3, 3, 8, 8], "1111", [4, 6]])
/// array([ True, False,  True])
#[pyfunction]
#[pyo3(
    signature = (hands, target = Given::OMITTED, *, rules = Given::OMITTED, threads = None),
    text_signature = "(hands, target=24, *, rules='standard', threads=None)"
)]
pub fn solvable_many<'py>(
    hands: &Bound<'py, PyAny>,
    target: Given<'py>,
    rules: Given,
    threads: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
    let threads = options::threads(threads)?;
    let mut batch = Batch::new(hands, &target, &rules, Limit::SOLVE)?;
    let array = zeros(hands.py(), &[batch.rows])?;
    let mut flags = array.try_readwrite()?;
    while let Some(chunk) = batch.next_chunk()? {
        let flags = &mut flags.as_slice_mut()?[chunk.first_row..][..chunk.len()];
        chunk.fill(hands.py(), threads, flags, |row, stop| {
            game24::solvable(chunk.hand(row), chunk.target(row), chunk.rules(row), stop)
        })?;
    }
    Ok(array)
}

/// Return an array of bools whose item [i, t - low] says whether hand i can make target t.
///
/// >>> targets_many([[2, 3], [2, 2]], 4, 6)
/// array([[False,  True,  True],
///        [ True, False, False]])
#[pyfunction]
#[pyo3(
    signature = (hands, low, high, *, rules = Given::OMITTED, threads = None),
    text_signature = "(hands, low, high, *, rules='standard', threads=None)"
)]
pub fn targets_many<'py>(
    hands: &Bound<'py, PyAny>,
    low: &Bound<'py, PyAny>,
    high: &Bound<'py, PyAny>,
    rules: Given,
    threads: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
    let (threads, window) = (options::threads(threads)?, read_window(low, high)?);
    let mut batch = Batch::new(hands, &Given::OMITTED, &rules, Limit::TARGETS)?;
    let array = zeros(hands.py(), &[batch.rows, window.width()])?;
    let mut flags = array.try_readwrite()?;
    while let Some(chunk) = batch.next_chunk()? {
        let flags =
            &mut flags.as_slice_mut()?[chunk.first_row * window.width()..][..chunk.len() * window.width()];
        with_workers(hands.py(), threads, None, |workers| {
            game24::targets_many(|row| (chunk.hand(row), chunk.rules(row)), window, flags, workers)
        })?;
    }
    Ok(array)
}
