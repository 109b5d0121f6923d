//! `twentyfour`.

use std::cell::Cell;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString};

use super::shortcut::{plain_ints, shortcut};
use crate::classic::{self, AnswerBuffer, AnyTarget, Card, SmallHand, USE_SOLVE};
use crate::common::error::Error;
use crate::python::convert::arrays::int_row;
use crate::python::convert::errors::{show, with_chinese, wrong_type};
use crate::python::convert::expected::{Discard, extracted, str_of};
use crate::python::convert::items::{is_bool, is_numpy_int, plain_text, small_int, up_to, wrong_count};
use crate::python::convert::options::Given;

/// Return the first way to make 24, or another int, from four cards, as the original script words it.
///
/// >>> twentyfour([2, 4, 8, 4])
/// '24点结果 = (2+4)*(8-4)'
/// >>> twentyfour("1111")
/// 'Not fond'
/// >>> twentyfour("2484", 36)
/// '36点结果 = ((2/4)+4)*8'
///
/// The cards are four ints up to ±10**9, floats or numeric strings in any iterable, or one string
/// such as "10 10 4 4" or "JQKA". Where rounding made the script miss a solution for four ints
/// (3 3 8 8) or give a false one, the answer is exact instead; `bug_compatible=True` repeats the
/// script there too.
///
/// With a float among the cards it always does what the script does. A card such as "1/2" counts as one
/// number, where the script pastes it in without brackets. The target is an int within ±10**15.
#[pyfunction]
#[pyo3(
    signature = (cards, target = Given::OMITTED, *, bug_compatible = Given::OMITTED),
    text_signature = "(cards, target=24, *, bug_compatible=False)"
)]
pub fn twentyfour<'py>(
    cards: &Bound<'py, PyAny>,
    target: Given,
    bug_compatible: Given,
) -> PyResult<Bound<'py, PyString>> {
    let (py, bug_compatible) = (cards.py(), bug_compatible.flag_or(false, "bug_compatible")?);
    let target = target.0.as_ref().map_or(Ok(AnyTarget::default()), read_target)?;
    let ints = usual_ints(cards)?;
    if let Some(hand) = ints.and_then(SmallHand::new).filter(|_| target == AnyTarget::default()) {
        return answer_small_hand(py, hand, bug_compatible);
    }
    let cards = match (ints, cards.cast::<PyString>().or_none()) {
        (Some([a, b, c, d]), _) => [Card::int(a)?, Card::int(b)?, Card::int(c)?, Card::int(d)?],
        (None, Some(text)) => classic::read_hand(&text.to_string_lossy())?,
        (None, None) => read_cards(cards)?,
    };
    let interrupt = Cell::new(None);
    let printed = |float| match str_of(&PyFloat::new(py, float)) {
        Ok(text) => text,
        Err(error) => {
            interrupt.set(Some(error));
            String::new()
        }
    };
    let answer = classic::twentyfour(&cards, target, bug_compatible, printed);
    interrupt.take().map_or(Ok(()), Err)?;
    Ok(answer.map_or_else(|| not_found(py), |answer| PyString::new(py, &answer)))
}

fn read_target(target: &Bound<'_, PyAny>) -> PyResult<AnyTarget> {
    let is_int = !is_bool(target)? && (target.is_instance_of::<PyInt>() || is_numpy_int(target)?);
    if is_int && let Some(read) = extracted(target)?.and_then(AnyTarget::new) {
        return Ok(read);
    }
    let shown = show(target)?;
    let refusal = format!("target must be an int within ±10**15, such as 36, not {shown}. {USE_SOLVE}");
    let error = if is_int { PyValueError::new_err(refusal) } else { PyTypeError::new_err(refusal) };
    Err(with_chinese(error, Some(format!("目标要写成整数（如 36），绝对值不超过 10**15，不能是 {shown}"))))
}

fn read_cards(cards: &Bound<'_, PyAny>) -> PyResult<[Card; 4]> {
    const WANTED: &str = "four cards are needed";
    match &up_to(4, cards, WANTED)?[..] {
        [a, b, c, d] => Ok([read_card(a)?, read_card(b)?, read_card(c)?, read_card(d)?]),
        items => {
            let count = wrong_count(WANTED, cards, items.len(), 4);
            if !count.is_instance_of::<PyValueError>(cards.py()) {
                return Err(count);
            }
            let english = format!("{}. {USE_SOLVE}", str_of(count.value(cards.py()))?);
            Err(Error::invalid(english, Some("需要正好四张牌".into())).into())
        }
    }
}

shortcut!(TwentyFour, 1, |cards| {
    #[expect(clippy::disallowed_methods, reason = "making a str runs no Python code")]
    answer_small_hand(cards.py(), SmallHand::new(plain_ints(cards)?)?, false).ok().map(Bound::into_any)
});

#[inline(always)]
fn answer_small_hand(py: Python<'_>, hand: SmallHand, bug_compatible: bool) -> PyResult<Bound<'_, PyString>> {
    let mut buffer = AnswerBuffer::default();
    hand.answer(bug_compatible, &mut buffer)
        .map_or_else(|| Ok(not_found(py)), |answer| PyString::from_bytes(py, answer))
}

fn not_found(py: Python<'_>) -> Bound<'_, PyString> {
    intern!(py, classic::NOT_FOUND).clone()
}

/// The cards, if they are four ints in one of the usual containers, or four digits.
#[inline(always)]
fn usual_ints(cards: &Bound<'_, PyAny>) -> PyResult<Option<[i64; 4]>> {
    if let Some(ints) = plain_ints(cards) {
        return Ok(Some(ints));
    }
    Ok(match plain_text(cards) {
        Some(text) => <[u8; 4]>::try_from(text.as_bytes())
            .or_none()
            .filter(|digits| digits.iter().all(u8::is_ascii_digit))
            .map(|digits| digits.map(|digit| (digit - b'0').into())),
        None => int_row(cards, 4)?.and_then(|row| plain_ints(&row)),
    })
}

#[inline]
fn read_card(card: &Bound<'_, PyAny>) -> PyResult<Card> {
    if card.is_exact_instance_of::<PyInt>() {
        let Some(int) = small_int(card) else { return Err(classic::past_limit(&show(card)?).into()) };
        return Ok(Card::int(int)?);
    }
    if let Some(card) = card.cast_exact::<PyFloat>().or_none().and_then(|float| Card::float(float.value())) {
        return Ok(card);
    }
    if let Ok(text) = card.cast::<PyString>() {
        return Ok(Card::read(&text.to_string_lossy())?);
    }
    if is_numpy_int(card)?
        && let Some(int) = extracted(card)?
    {
        return Ok(Card::int(int)?);
    }
    if is_bool(card)? || !card.hasattr(intern!(card.py(), "__float__"))? {
        return Err(wrong_type("a card must be a number or text", card));
    }
    // The script works on a card's text, so that is what a float or a NumPy number stands for.
    Ok(Card::read(card.call_method1(intern!(card.py(), "__format__"), ("",))?.extract()?)?)
}
