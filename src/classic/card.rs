//! A card of `twentyfour`: a value, and the text that the script would print for it.

use std::fmt::Write;

use super::scalar::Scalar;
use crate::common::error::{Error, Result, invalid};
use crate::common::notation::{Faces, read_card_number, read_numbers};
use crate::common::number::Number;
use crate::common::text::quote;

/// The advice in the error for a hand or a target that `twentyfour` cannot take.
pub const USE_SOLVE: &str = "cardtable.game24.solve takes up to eight cards, and fractions as targets";

/// The greatest absolute value of an int card.
pub const LIMIT: i64 = 1_000_000_000;

#[derive(Debug, Clone, PartialEq)]
pub struct Card {
    value: Value,
    /// The script pastes a card's text into its answer, so `1.50` stays `1.50`.
    spelling: Option<Box<str>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Value {
    /// A numerator and a positive denominator.
    Exact(i64, i64),
    Float(f64),
}

/// The error for an int, shown as `quoted`, that is too large.
#[cold]
pub fn past_limit(quoted: &str) -> Error {
    invalid!("{quoted} is past the limit of 10**9 either side of zero")
}

impl Default for Card {
    fn default() -> Self {
        Self { value: Value::Exact(0, 1), spelling: None }
    }
}

impl Card {
    #[inline]
    pub fn int(value: i64) -> Result<Self> {
        if !(-LIMIT..=LIMIT).contains(&value) {
            return Err(past_limit(&value.to_string()));
        }
        Ok(Self { value: Value::Exact(value, 1), spelling: None })
    }

    /// `None` unless the float is finite.
    #[inline]
    pub fn float(value: f64) -> Option<Self> {
        value.is_finite().then_some(Self { value: Value::Float(value), spelling: None })
    }

    /// Reads a Python literal as the script would, and any other card as `game24` does.
    pub fn read(typed: &str) -> Result<Self> {
        match literal(typed) {
            Some(value) => Ok(Self { value: value?, spelling: Some(typed.into()) }),
            None => Self::from_number(&read_card_number(typed, Faces::ElevenToThirteen)?),
        }
    }

    fn from_number(number: &Number) -> Result<Self> {
        let parts = number.parts().filter(|_| number.is_within(LIMIT));
        let (top, bottom) = parts.ok_or_else(|| past_limit(&number.to_string()))?;
        // A short decimal prints as one, and needs no brackets.
        let spelling = (bottom != 1)
            .then(|| if LIMIT % bottom == 0 { number.to_f64().to_string() } else { format!("({number})") });
        Ok(Self { value: Value::Exact(top, bottom), spelling: spelling.map(Into::into) })
    }

    /// The numerator and denominator, unless this is a float.
    #[inline]
    pub(super) fn exact(&self) -> Option<(i64, i64)> {
        match self.value {
            Value::Exact(top, bottom) => Some((top, bottom)),
            Value::Float(_) => None,
        }
    }

    /// The value that Python's `eval` gives the card's text.
    #[inline]
    pub(super) fn scalar(&self) -> Scalar {
        match self.value {
            Value::Exact(int, 1) => Scalar::Int(int.into()),
            Value::Exact(top, bottom) => Scalar::Float(top as f64 / bottom as f64),
            Value::Float(float) => Scalar::Float(float),
        }
    }

    #[inline]
    pub(super) fn write(&self, text: &mut String, spell_float: &impl Fn(f64) -> String) {
        match (&self.spelling, self.value) {
            (Some(spelling), _) => text.push_str(spelling),
            (None, Value::Exact(int, _)) => write_int(int, text),
            // Rust prints a short decimal as Python does. Elsewhere exponents and the last digit may differ.
            (None, Value::Float(float)) if float.abs() < 1e9 && (float * 1e4).round() / 1e4 == float => {
                _ = write!(text, "{float:?}");
            }
            (None, Value::Float(float)) => text.push_str(&spell_float(float)),
        }
    }
}

#[inline]
pub(super) fn write_int(int: i64, text: &mut String) {
    // `write!` would take as long as the search.
    if (0..100).contains(&int) {
        text.extend((int >= 10).then_some(char::from(b'0' + int as u8 / 10)));
        text.push(char::from(b'0' + int as u8 % 10));
    } else {
        _ = write!(text, "{int}");
    }
}

/// Reads a whole hand from one string.
pub fn read_hand(typed: &str) -> Result<[Card; 4]> {
    // The script takes a card from each digit.
    if typed.len() > 4 && typed.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(invalid!(
            "{} is ambiguous: separate four cards with spaces or commas. {USE_SOLVE}"
                | "{} 有歧义：请用空格或逗号把四张牌隔开",
            quote(typed)
        ));
    }
    match &read_numbers(typed, Faces::ElevenToThirteen)?[..] {
        [a, b, c, d] => {
            Ok([Card::from_number(a)?, Card::from_number(b)?, Card::from_number(c)?, Card::from_number(d)?])
        }
        cards => Err(invalid!(
            "four cards are needed, but {} holds {}. {USE_SOLVE}" | "需要四张牌，可是 {} 有 {} 张",
            quote(typed),
            cards.len()
        )),
    }
}

/// Reads a Python int or float literal, with or without a sign: `-3`, `1_000`, `1.5e3`. `None` for other
/// text.
fn literal(typed: &str) -> Option<Result<Value>> {
    let text = typed.trim_matches([' ', '\t']);
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let fits = |(at, byte): (usize, &u8)| match byte {
        b'_' => is_digit(at.wrapping_sub(1)) && is_digit(at + 1),
        _ => byte.is_ascii_digit() || b"+-.eE".contains(byte),
    };
    if !bytes.iter().enumerate().all(fits) {
        return None;
    }
    let plain = text.replace('_', "");
    let float: f64 = plain.parse().ok()?;
    let digits = plain.trim_start_matches(['+', '-']);
    if plain.contains(['.', 'e', 'E']) {
        Some(if float.is_finite() {
            Ok(Value::Float(float))
        } else {
            Err(invalid!("{} is past the limit of floats", quote(typed)))
        })
    } else if digits.starts_with('0') && float != 0.0 {
        None
    } else if float.abs() > LIMIT as f64 {
        Some(Err(past_limit(&quote(typed))))
    } else {
        Some(Ok(Value::Exact(float as i64, 1)))
    }
}
