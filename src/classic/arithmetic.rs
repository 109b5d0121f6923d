//! The number types in which a formula can be evaluated.

use std::num::Wrapping;

use super::scalar::Scalar;
use super::target::Target;
use crate::common::number::Number;
use crate::common::operator::Op;

pub trait Arithmetic: Clone {
    fn apply(&self, op: Op, other: &Self) -> Self;
    fn is_target(&self, target: impl Target) -> bool;
}

/// Matches Python's arithmetic as long as every int made of up to three cards is exact in a float.
impl Arithmetic for f64 {
    #[inline(always)]
    fn apply(&self, op: Op, other: &Self) -> Self {
        match op {
            Op::Add => self + other,
            Op::Sub => self - other,
            Op::Mul => self * other,
            Op::Div => self / if *other == 0.0 { f64::NAN } else { *other },
        }
    }

    #[inline(always)]
    fn is_target(&self, target: impl Target) -> bool {
        target.is_met_by(*self)
    }
}

impl Arithmetic for Scalar {
    #[inline]
    fn apply(&self, op: Op, other: &Self) -> Self {
        match op {
            Op::Add => *self + *other,
            Op::Sub => *self - *other,
            Op::Mul => *self * *other,
            Op::Div => *self / *other,
        }
    }

    fn is_target(&self, target: impl Target) -> bool {
        target.is_met_by(self.to_f64())
    }
}

/// Exact arithmetic. `None` is the result of a division by zero, and of every step after it.
impl Arithmetic for Option<Number> {
    fn apply(&self, op: Op, other: &Self) -> Self {
        self.as_ref()?.apply(op, other.as_ref()?)
    }

    fn is_target(&self, target: impl Target) -> bool {
        *self == Some(Number::whole(target.value()))
    }
}

/// Floats compared with a tolerance, for ints so large that floats round them.
#[derive(Clone, Copy)]
pub struct Approximate(pub f64);

impl Arithmetic for Approximate {
    #[inline(always)]
    fn apply(&self, op: Op, other: &Self) -> Self {
        Self(self.0.apply(op, &other.0))
    }

    #[inline(always)]
    fn is_target(&self, target: impl Target) -> bool {
        (self.0 - target.value() as f64).abs() < 1e-5
    }
}

/// A numerator and a denominator modulo 2^64. A value that equals the target also does so modulo 2^64, so
/// no solution is missed. Exact arithmetic must confirm each hit.
#[derive(Clone, Copy)]
pub struct Residue<const SMALL_DENOMINATOR: bool>(pub (Wrapping<i64>, Wrapping<i64>));

impl<const SMALL_DENOMINATOR: bool> Arithmetic for Residue<SMALL_DENOMINATOR> {
    #[inline(always)]
    fn apply(&self, op: Op, other: &Self) -> Self {
        Self(op.on_fractions(self.0, other.0))
    }

    /// 0/0 would match any target, so `SMALL_DENOMINATOR` rejects a zero denominator. That is safe only if
    /// no solution's denominator can wrap round to 0. It holds when four ints make 24: either the numerator
    /// or the denominator multiplies two cards at most, which keeps the denominator under 2^62.
    #[inline(always)]
    fn is_target(&self, target: impl Target) -> bool {
        let (top, bottom) = self.0;
        (top == bottom * Wrapping(target.value())) & (!SMALL_DENOMINATOR | (bottom.0 != 0))
    }
}
