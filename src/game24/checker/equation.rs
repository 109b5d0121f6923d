//! One line of working, split into its sides.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::fault::Fault;
use super::reading::{Formula, is_bare_number, normalised, numbers_in, parse};
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::game24::operation::Undefined;
use crate::game24::rules::Rules;

pub struct Equation<'a> {
    sides: SmallVec<[Cow<'a, str>; 2]>,
    /// The place of the side that is worked out. The others state its result.
    judged: usize,
    /// The operation that joins it to the last result, as in `再乘6等于24`.
    pub goes_on_by: Option<Op>,
    /// Whether a dash stands before it that may be a minus.
    pub follows_dash: bool,
    /// The prose between the equation before and this one.
    pub lead: &'a str,
}

/// The place of the side that is worked out: the first that is more than a number, or than a fraction.
pub fn worked_side(sides: &[impl AsRef<str>]) -> Option<usize> {
    let is_fraction = |side: &str| {
        side.split_once('/').is_some_and(|(top, bottom)| is_bare_number(top) && is_bare_number(bottom))
    };
    let first = |is_result: &dyn Fn(&str) -> bool| sides.iter().position(|side| !is_result(side.as_ref()));
    first(&|side| is_bare_number(side) || is_fraction(side)).or_else(|| first(&is_bare_number))
}

impl<'a> Equation<'a> {
    pub fn all_of(text: &'a str, formulas: &[Formula]) -> SmallVec<[Self; 4]> {
        let mut equations: SmallVec<[Self; 4]> =
            formulas.iter().map(|formula| Self::new(text, formula)).collect();
        for (equation, pair) in equations.iter_mut().skip(1).zip(formulas.windows(2)) {
            equation.lead = text.get(pair[0].span().end..pair[1].span().start).unwrap_or_default();
        }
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
    pub fn new(text: &'a str, formula: &Formula) -> Self {
        let sides: SmallVec<[_; 2]> =
            formula.sides.iter().map(|side| normalised(&text[side.clone()])).collect();
        let judged = worked_side(&sides).filter(|_| formula.goes_on_by.is_none());
        Self {
            judged: judged.unwrap_or(0),
            sides,
            goes_on_by: formula.goes_on_by,
            follows_dash: formula.dash.is_some(),
            lead: "",
        }
    }

    /// The side that is worked out.
    pub fn formula(&self) -> &str {
        &self.sides[self.judged]
    }

    /// Whether it works anything out, as `24 = 24` does not.
    pub fn is_step(&self) -> bool {
        self.goes_on_by.is_some() || !is_bare_number(self.formula())
    }

    /// Why the other sides do not all come to `value`, which is that of `formula`.
    #[inline]
    pub fn disagreement(&self, formula: &str, value: &Number, rules: Rules) -> Option<Fault> {
        let others = self.sides.iter().enumerate().filter(|&(place, _)| place != self.judged);
        others.map(|(_, side)| side).find_map(|side| match value_of(side, rules, value) {
            Ok(stated) if stated.as_ref() == Some(value) => None,
            Ok(_) => Some(Fault::FalseEquation(Box::new((formula.into(), value.clone(), side.to_string())))),
            Err(fault) => Some(fault),
        })
    }

    pub fn powers_and_factorials(&self) -> usize {
        let count = |side: &Cow<str>| {
            side.matches(|mark: char| "!^".contains(mark) || !mark.is_ascii()).count()
                + side.matches("**").count()
        };
        self.sides.iter().map(count).sum()
    }

    /// Why one of the sides cannot be read.
    pub fn unreadable(&self, rules: Rules) -> Option<Fault> {
        self.sides
            .iter()
            .find_map(|side| parse(side, rules, None).err())
            .filter(|fault| matches!(fault, Fault::Syntax { .. }))
    }

    /// The two factors, lowest first, if this is a line of the times table.
    pub fn times_table(&self) -> Option<[u8; 2]> {
        let (left, right) = self.formula().split_once(['*', 'x', 'X'])?;
        let factor = |text: &str| text.trim().parse().ok().filter(|factor| (2..=9).contains(factor));
        let (left, right): (u8, u8) = (factor(left)?, factor(right)?);
        Some([left.min(right), left.max(right)])
    }

    /// The first two sides of which the second goes on from the first one's value, as in `1+2=3×8`.
    /// The `unused` cards tell `3×8=24×1` from `3×8×(2-1)=24×1`.
    pub fn run_together(&self, rules: Rules, unused: &[Number]) -> Option<(&str, Number, &str)> {
        let worked: SmallVec<[&str; 4]> =
            self.sides.iter().map(AsRef::as_ref).filter(|side| !is_bare_number(side)).collect();
        worked.windows(2).find_map(|pair| {
            let value = value_of(pair[0], rules, &Number::ZERO).ok()??;
            let numbers = numbers_in(pair[1], rules);
            let simplifies = numbers.len() < numbers_in(pair[0], rules).len()
                && !numbers.iter().any(|number| unused.contains(number))
                && value_of(pair[1], rules, &value).is_ok_and(|next| next.as_ref() == Some(&value));
            let is_result =
                numbers.len() < 2 || simplifies || pair[0].replace(' ', "") == pair[1].replace(' ', "");
            (numbers.contains(&value) && !is_result).then(|| (pair[0], value, pair[1]))
        })
    }

    /// Why this is not true as it stands, whatever the cards are.
    pub fn falsehood(&self, rules: Rules) -> Option<Fault> {
        if self.sides.len() == 1 || self.goes_on_by.is_some() {
            return None;
        }
        let stated = self
            .sides
            .iter()
            .rev()
            .find_map(|side| value_of(side, rules, &Number::ZERO).ok()?)
            .unwrap_or(Number::ZERO);
        let negated = || {
            value_of(&format!("-{}", self.formula()), rules, &stated)
                .ok()
                .flatten()
                .filter(|value| *value == stated)
        };
        match value_of(self.formula(), rules, &stated) {
            Ok(Some(value)) => self.disagreement(
                self.formula(),
                &self.follows_dash.then(negated).flatten().unwrap_or(value),
                rules,
            ),
            Ok(None) => Some(Fault::Undefined(Undefined::DivisionByZero)),
            Err(fault) => Some(fault),
        }
    }
}

/// The value of one side. Where `8 ÷ 1/3` may hold a fraction, it does if that gives `expected`.
#[inline]
fn value_of(side: &str, rules: Rules, expected: &Number) -> Result<Option<Number>, Fault> {
    if let Some(number) = (side.len() < 100).then(|| Number::from_digits(side)).flatten() {
        return Ok(Some(number));
    }
    let value = |with_fractions: bool| {
        let parsed = parse(side, rules, Some(&mut |number: &Number| with_fractions && !number.is_whole()))?;
        match parsed.expression.evaluate(|_| {}) {
            Err(Undefined::DivisionByZero) => Ok(None),
            value => Ok(Some(value.map_err(Fault::Undefined)?).filter(|_| parsed.banned.is_none())),
        }
    };
    let plain = value(false)?;
    Ok(if plain.as_ref() == Some(expected) {
        plain
    } else {
        value(true).ok().flatten().filter(|other| other == expected).or(plain)
    })
}
