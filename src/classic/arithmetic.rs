//! The kinds of arithmetic in which a formula is worked out.

use std::num::Wrapping;

use super::scalar::Scalar;
use crate::common::number::Number;
use crate::common::operator::Op;

pub const TARGET: i64 = 24;

pub trait Arithmetic: Clone {
    fn apply(&self, op: Op, other: &Self) -> Self;
    fn is_target(&self) -> bool;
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
    fn is_target(&self) -> bool {
        // The script's tolerance of 1e-20 is far below the spacing of floats at 24.
        *self == TARGET as f64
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

    fn is_target(&self) -> bool {
        self.to_f64().is_target()
    }
}

/// Exact arithmetic; `None` follows a division by zero.
impl Arithmetic for Option<Number> {
    fn apply(&self, op: Op, other: &Self) -> Self {
        self.as_ref()?.apply(op, other.as_ref()?)
    }

    fn is_target(&self) -> bool {
        *self == Some(Number::whole(TARGET))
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
    fn is_target(&self) -> bool {
        (self.0 - TARGET as f64).abs() < 1e-5
    }
}

/// A numerator and denominator modulo 2^64. What is exactly 24 is 24 here too, so this finds
/// every candidate for exact arithmetic to confirm.
#[derive(Clone, Copy)]
pub struct Residue<const OF_INTS: bool>(pub (Wrapping<i64>, Wrapping<i64>));

impl<const OF_INTS: bool> Arithmetic for Residue<OF_INTS> {
    #[inline(always)]
    fn apply(&self, op: Op, other: &Self) -> Self {
        Self(op.on_fractions(self.0, other.0))
    }

    /// 0/0 would pass for 24. Where four ints make 24, the numerator or the denominator has degree two
    /// at most, so the denominator is under 2^62: a denominator of 0 is then a true division by zero.
    #[inline(always)]
    fn is_target(&self) -> bool {
        let (top, bottom) = self.0;
        (top == bottom * Wrapping(TARGET)) & (!OF_INTS | (bottom.0 != 0))
    }
}
