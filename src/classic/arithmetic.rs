//! The kinds of arithmetic in which a formula is worked out.

use std::num::Wrapping;

use super::scalar::Scalar;
use super::target::Target;
use crate::common::number::Number;
use crate::common::operator::Op;

pub trait Arithmetic: Clone {
    fn apply(&self, op: Op, other: &Self) -> Self;
    fn is_target(&self, target: impl Target) -> bool;
}

/// Python's arithmetic, so long as every int of up to three cards is exact in a float.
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

/// Exact arithmetic; `None` follows a division by zero.
impl Arithmetic for Option<Number> {
    fn apply(&self, op: Op, other: &Self) -> Self {
        self.as_ref()?.apply(op, other.as_ref()?)
    }

    fn is_target(&self, target: impl Target) -> bool {
        *self == Some(Number::whole(target.value()))
    }
}

/// Floats, with room for the rounding of ints that are too large for them.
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

/// A numerator and denominator modulo 2^64. What equals the target does so here too, so this finds
/// every candidate for exact arithmetic to confirm.
#[derive(Clone, Copy)]
pub struct Residue<const SMALL_DENOMINATOR: bool>(pub (Wrapping<i64>, Wrapping<i64>));

impl<const SMALL_DENOMINATOR: bool> Arithmetic for Residue<SMALL_DENOMINATOR> {
    #[inline(always)]
    fn apply(&self, op: Op, other: &Self) -> Self {
        Self(op.on_fractions(self.0, other.0))
    }

    /// 0/0 would pass for any target. Where four ints make 24, the numerator or the denominator is a
    /// product of two cards at most, so the denominator is under 2^62. `SMALL_DENOMINATOR` says so, and a
    /// denominator of 0 is then a true division by zero.
    #[inline(always)]
    fn is_target(&self, target: impl Target) -> bool {
        let (top, bottom) = self.0;
        (top == bottom * Wrapping(target.value())) & (!SMALL_DENOMINATOR | (bottom.0 != 0))
    }
}
