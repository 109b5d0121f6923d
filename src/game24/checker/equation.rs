//! One line of working, split into its sides.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::fault::Fault;
use super::reading::{Formula, normalised, parse};
use crate::common::notation::Faces;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::text::strip_prefix_any_case;

pub struct Equation<'a> {
    sides: SmallVec<[Cow<'a, str>; 2]>,
    /// The place of the side that is worked out. The others state its result.
    judged: usize,
    /// The operation that joins it to the last result, as in `再乘6等于24`.
    pub goes_on_by: Option<Op>,
    /// Whether a dash stands before it that may be a minus.
    pub follows_dash: bool,
}

fn is_number(side: &str) -> bool {
    side.strip_prefix('-').unwrap_or(side).bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

impl<'a> Equation<'a> {
    pub fn all_of(text: &'a str, formulas: &[Formula]) -> SmallVec<[Self; 4]> {
        let mut equations: SmallVec<[Self; 4]> =
            formulas.iter().map(|formula| Self::new(text, formula)).collect();
        // "1.8-4=4" starts with its number, as no first step can start with a decimal: cards are whole.
        let number = |equation: &Self, place: usize| {
            let (number, rest) = equation.sides[0].split_once('.')?;
            (number.parse() == Ok(place + 1) && !rest.is_empty()).then_some(number.len() + 1)
        };
        if equations.len() > 1 && number(&equations[0], 0).is_some() {
            for (place, equation) in equations.iter_mut().enumerate() {
                if let Some(length) = number(equation, place) {
                    equation.sides[0] = equation.sides[0][length..].to_owned().into();
                }
            }
        }
        equations
    }

    #[inline]
    fn new(text: &'a str, formula: &Formula) -> Self {
        let sides: SmallVec<[_; 2]> =
            formula.sides.iter().map(|side| normalised(&text[side.clone()])).collect();
        let is_fraction = |side: &str| {
            side.split_once('/').is_some_and(|(top, bottom)| is_number(top) && is_number(bottom))
        };
        let judged = sides.iter().position(|side| !is_number(side) && !is_fraction(side));
        let judged = judged
            .or_else(|| sides.iter().position(|side| !is_number(side)))
            .filter(|_| formula.goes_on_by.is_none());
        Self {
            judged: judged.unwrap_or(0),
            sides,
            goes_on_by: formula.goes_on_by,
            follows_dash: formula.dash.is_some(),
        }
    }

    /// The side that is worked out.
    pub fn formula(&self) -> &str {
        &self.sides[self.judged]
    }

    /// Whether it works anything out, as `24 = 24` does not.
    pub fn is_step(&self) -> bool {
        self.goes_on_by.is_some() || !is_number(self.formula())
    }

    /// Why the other sides do not all come to `value`, which is that of `formula`.
    #[inline]
    pub fn disagreement(&self, formula: &str, value: &Number, faces: Faces) -> Option<Fault> {
        let others = self.sides.iter().enumerate().filter(|&(place, _)| place != self.judged);
        others.map(|(_, side)| side).find_map(|side| match value_of(side, faces, value) {
            Ok(stated) if stated.as_ref() == Some(value) => None,
            Ok(_) => Some(Fault::FalseEquation(Box::new((formula.into(), value.clone(), side.to_string())))),
            Err(fault) => Some(fault),
        })
    }

    /// Why this is not true as it stands, whatever the cards are.
    pub fn falsehood(&self, faces: Faces) -> Option<Fault> {
        if self.sides.len() == 1 || self.goes_on_by.is_some() {
            return None;
        }
        let stated = self
            .sides
            .iter()
            .rev()
            .find_map(|side| value_of(side, faces, &Number::ZERO).ok()?)
            .unwrap_or(Number::ZERO);
        let negated = || {
            value_of(&format!("-{}", self.formula()), faces, &stated)
                .ok()
                .flatten()
                .filter(|value| *value == stated)
        };
        match value_of(self.formula(), faces, &stated) {
            Ok(Some(value)) => self.disagreement(
                self.formula(),
                &self.follows_dash.then(negated).flatten().unwrap_or(value),
                faces,
            ),
            Ok(None) => Some(Fault::DivisionByZero),
            Err(fault) => Some(fault),
        }
    }
}

/// The value of one side. Where `8 ÷ 1/3` may hold a fraction, it does if that gives `expected`.
#[inline]
fn value_of(side: &str, faces: Faces, expected: &Number) -> Result<Option<Number>, Fault> {
    if let Some(number) = Number::from_digits(side) {
        return Ok(Some(number));
    }
    let value = |with_fractions: bool| {
        let parsed = parse(side, faces, Some(&mut |number: &Number| with_fractions && !number.is_whole()))?;
        Ok(parsed.expression.evaluate(|_| {}).filter(|_| parsed.banned.is_none()))
    };
    let plain = value(false)?;
    Ok(if plain.as_ref() == Some(expected) {
        plain
    } else {
        value(true)?.filter(|other| other == expected).or(plain)
    })
}

/// The first prose in what follows the last formula. Wrappers, punctuation and a note of what is left are none.
pub fn prose_after(mut rest: &str) -> Option<&str> {
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let is_note = || {
            ["left", "remaining", "剩", "余", "餘", "还剩", "還剩"]
                .iter()
                .any(|word| strip_prefix_any_case(after.trim_start(), word).is_some())
        };
        rest = match first {
            '(' | '（' | '[' | '【' if is_note() => {
                after.split_once([')', '）', ']', '】']).map_or("", |(_, rest)| rest)
            }
            '<' if after.starts_with('/') => after.split_once('>').map_or(after, |(_, rest)| rest),
            '\\' if after.starts_with("end{") => after.split_once('}').map_or(after, |(_, rest)| rest),
            '\\' => after.trim_start_matches(|letter: char| letter.is_ascii_alphabetic()),
            '点' | '點' => after,
            _ if first.is_alphanumeric() => return Some(rest.trim_end()),
            _ => after,
        };
    }
    None
}
