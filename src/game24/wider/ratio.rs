//! Fractions within 10**18, and each operation on them forwards and backwards.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use num_integer::Integer;

use crate::common::number::{LIMIT, Number};
use crate::common::operator::Op;
use crate::common::unique_list::Keyed;
use crate::game24::operation::Operation;

/// In lowest terms, with a positive `bottom`. An operation gives `None` if its result is not such a fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ratio {
    pub top: i64,
    pub bottom: i64,
}

/// What the other operand of a step must be.
pub enum Needed {
    OneOf([Option<Ratio>; 2]),
    /// Many values will do, as with `0 * x = 0` or `x ^ 0 = 1`, so each has to be tried.
    Many,
}

/// No power of 2 or more with a greater exponent is within the limit.
const GREATEST_EXPONENT: i64 = 59;
const FACTORIALS: [i64; 20] = {
    let (mut all, mut number) = ([1; 20], 1);
    while number < all.len() {
        all[number] = all[number - 1] * number as i64;
        number += 1;
    }
    all
};

/// The greatest common divisor of a number and a positive one.
#[inline(always)]
fn gcd(number: i64, positive: i64) -> i64 {
    if positive == 1 || number == 1 { 1 } else { (number % positive).gcd(&positive) }
}

impl Ratio {
    const ONE: Self = Self::whole(1);

    pub const fn whole(top: i64) -> Self {
        Self { top, bottom: 1 }
    }

    pub fn of(number: &Number) -> Option<Self> {
        number.parts().and_then(|(top, bottom)| Self::within_limit(top.into(), bottom.into()))
    }

    pub fn to_number(self) -> Number {
        Number::ratio(self.top.into(), self.bottom.into()).expect("the bottom is positive")
    }

    #[inline(always)]
    fn within_limit(top: i128, bottom: i128) -> Option<Self> {
        (top.abs() <= LIMIT.into() && bottom <= LIMIT.into())
            .then_some(Self { top: top as i64, bottom: bottom as i64 })
    }

    fn negated(self) -> Self {
        Self { top: -self.top, ..self }
    }

    fn inverted(self) -> Option<Self> {
        (self.top != 0).then(|| Self { top: self.bottom * self.top.signum(), bottom: self.top.abs() })
    }

    /// The greater of the two parts.
    fn height(self) -> i64 {
        self.top.abs().max(self.bottom)
    }

    /// Cancels first, as in Knuth's Seminumerical Algorithms 4.5.1: a gcd of 128 bits is far slower.
    #[inline(always)]
    fn plus(self, other: Self) -> Option<Self> {
        let (wide, common) = (i128::from, gcd(self.bottom, other.bottom));
        if common == 1 {
            let top = wide(self.top) * wide(other.bottom) + wide(other.top) * wide(self.bottom);
            return Self::within_limit(top, wide(self.bottom) * wide(other.bottom));
        }
        let top = wide(self.top) * wide(other.bottom / common) + wide(other.top) * wide(self.bottom / common);
        let cancelled = gcd((top % wide(common)) as i64, common);
        Self::within_limit(top / wide(cancelled), wide(self.bottom / common) * wide(other.bottom / cancelled))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Option<Self> {
        let cancel = |top: i64, bottom: i64| match gcd(top, bottom) {
            1 => (i128::from(top), i128::from(bottom)),
            common => ((top / common).into(), (bottom / common).into()),
        };
        let ((a, d), (c, b)) = (cancel(self.top, other.bottom), cancel(other.top, self.bottom));
        Self::within_limit(a * c, b * d)
    }

    fn power(self, exponent: Self) -> Option<Self> {
        if self.top == 0 {
            return (exponent.top > 0).then_some(self);
        }
        if self.top < 0 && exponent.bottom != 1 {
            return None;
        }
        if self.height() == 1 {
            return Some(if exponent.top % 2 == 0 { Self::ONE } else { self });
        }
        if exponent.height() > GREATEST_EXPONENT {
            return None;
        }
        let part = |part| {
            Some(i128::from(
                root(part, exponent.bottom as u32)?.checked_pow(exponent.top.unsigned_abs() as u32)?,
            ))
        };
        let power = Self::within_limit(part(self.top)?, part(self.bottom)?)?;
        if exponent.top < 0 { power.inverted() } else { Some(power) }
    }

    /// `self op other`, for an operation of two operands.
    #[inline(always)]
    pub fn combine(self, op: Operation, other: Self) -> Option<Self> {
        match op {
            Operation::Basic(Op::Add) => self.plus(other),
            Operation::Basic(Op::Sub) => self.plus(other.negated()),
            Operation::Basic(Op::Mul) => self.times(other),
            Operation::Basic(Op::Div) => self.times(other.inverted()?),
            _ => self.power(other),
        }
    }

    /// The factorial or the root.
    #[inline]
    pub fn transform(self, op: Operation) -> Option<Self> {
        match op {
            Operation::Factorial if self.bottom == 1 => {
                FACTORIALS.get(usize::try_from(self.top).ok()?).copied().map(Self::whole)
            }
            Operation::Root if self.top >= 0 => {
                Some(Self { top: root(self.top, 2)?, bottom: root(self.bottom, 2)? })
            }
            _ => None,
        }
    }

    /// The other number whose factorial or root is `self`.
    #[inline]
    pub fn before(self, op: Operation) -> Option<Self> {
        let before = match op {
            Operation::Factorial if self.bottom == 1 => {
                Self::whole(FACTORIALS.iter().position(|&each| each == self.top)? as i64)
            }
            Operation::Root if self.top > 0 => {
                Self::within_limit(i128::from(self.top).pow(2), i128::from(self.bottom).pow(2))?
            }
            _ => return None,
        };
        (before != self).then_some(before)
    }

    /// The values of `x` for which `known op x`, or else `x op known`, is `self`.
    #[inline(always)]
    pub fn undo(self, op: Operation, known: Self, is_known_left: bool) -> Needed {
        let only = |value| Needed::OneOf([value, None]);
        match (op, is_known_left) {
            (Operation::Basic(Op::Add), _) => only(self.plus(known.negated())),
            (Operation::Basic(Op::Sub), true) => only(known.plus(self.negated())),
            (Operation::Basic(Op::Sub), false) => only(self.plus(known)),
            (Operation::Basic(Op::Mul), _) | (_, true) if known.top == 0 => {
                if self.top == 0 {
                    Needed::Many
                } else {
                    only(None)
                }
            }
            (Operation::Basic(Op::Mul), _) => only(known.inverted().and_then(|inverse| self.times(inverse))),
            (Operation::Basic(Op::Div), true) => {
                only(self.inverted().and_then(|inverse| known.times(inverse)))
            }
            (Operation::Basic(Op::Div), false) => only(self.times(known).filter(|_| known.top != 0)),
            (_, true) => self.exponents(known),
            (_, false) => self.bases(known),
        }
    }

    /// The exponents that raise `base`, which is not 0, to `self`.
    fn exponents(self, base: Self) -> Needed {
        if base.height() == 1 {
            return if self == base || self == Self::ONE { Needed::Many } else { Needed::OneOf([None; 2]) };
        }
        either_sign(logarithm(self.height(), base.height()), |exponent| base.power(exponent) == Some(self))
    }

    /// The bases that `exponent` raises to `self`.
    fn bases(self, exponent: Self) -> Needed {
        let Some(inverse) = exponent.inverted() else {
            return if self == Self::ONE { Needed::Many } else { Needed::OneOf([None; 2]) };
        };
        either_sign(Self { top: self.top.abs(), ..self }.power(inverse), |base| {
            base.power(exponent) == Some(self)
        })
    }
}

fn either_sign(size: Option<Ratio>, fits: impl Fn(Ratio) -> bool) -> Needed {
    Needed::OneOf([size, size.map(Ratio::negated)].map(|value| value.filter(|&value| fits(value))))
}

/// The whole root of this degree, if there is one. Only under degree 1 may `number` be negative.
#[inline]
fn root(number: i64, degree: u32) -> Option<i64> {
    if degree == 1 || number <= 1 {
        return Some(number);
    }
    if !number.trailing_zeros().is_multiple_of(degree) || number >> degree == 0 {
        return None;
    }
    // A root is at most 10**9, so a float's error is far below a half.
    let near =
        if degree == 2 { (number as f64).sqrt() } else { (number as f64).powf(1.0 / f64::from(degree)) };
    Some((near + 0.5) as i64).filter(|root| root.checked_pow(degree) == Some(number))
}

/// The logarithm of a positive number to a base above 1, if it is rational. This is Euclid's algorithm on
/// the exponents: for 32 and 4 it divides 32 by 4 twice, and goes on with 4 and the 2 that is left.
fn logarithm(number: i64, base: i64) -> Option<Ratio> {
    match number {
        1 => Some(Ratio::whole(0)),
        _ if number < base => logarithm(base, number)?.inverted(),
        _ if number % base == 0 => logarithm(number / base, base)?.plus(Ratio::ONE),
        _ => None,
    }
}

impl Keyed for Ratio {
    #[inline(always)]
    fn key(&self) -> u64 {
        FixedState::default().hash_one((self.top, self.bottom))
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    fn samples() -> Vec<Ratio> {
        let parts = [0, 1, 2, 3, 4, 6, 8, 9, 19, 20, 27, 59, 64, 1 << 59, 999_999_999 * 999_999_999, LIMIT];
        iproduct!([1, -1], parts, [1, 2, 3, 4, 27, LIMIT])
            .filter_map(|(sign, top, bottom)| Number::ratio((sign * top).into(), bottom.into()))
            .unique()
            .filter_map(|number| Ratio::of(&number))
            .collect()
    }

    #[test]
    fn operations_are_exact_and_undoing_one_finds_its_operand() {
        let samples = samples();
        for (&left, op, &right) in iproduct!(&samples, Operation::ALL, &samples) {
            let second = Some(right.to_number()).filter(|_| !op.takes_one_operand());
            let exact = op.apply(&left.to_number(), second.as_ref()).ok().as_ref().and_then(Ratio::of);
            let found = if op.takes_one_operand() { left.transform(op) } else { left.combine(op, right) };
            assert_eq!(found, exact, "{left:?} {op:?} {right:?}");
            let Some(result) = found else { continue };
            if op.takes_one_operand() {
                assert!(result == left || result.before(op) == Some(left));
                continue;
            }
            for (known, other, is_left) in [(left, right, true), (right, left, false)] {
                if let Needed::OneOf(values) = result.undo(op, known, is_left) {
                    assert!(values.contains(&Some(other)), "{left:?} {op:?} {right:?}");
                }
            }
        }
    }
}
