//! Python's arithmetic: exact ints until a division, floats from there.

use std::ops::{Add, Div, Mul, Sub};

use crate::common::number::Number;

/// A Python `int` or `float`. Four cards of up to 10**9 cannot overflow the int.
#[derive(Debug, Clone, Copy)]
pub enum Scalar {
    Int(i128),
    Float(f64),
}

impl Default for Scalar {
    fn default() -> Self {
        Self::Int(0)
    }
}

impl From<i64> for Scalar {
    #[inline(always)]
    fn from(int: i64) -> Self {
        Self::Int(int.into())
    }
}

impl From<i32> for Scalar {
    #[inline(always)]
    fn from(int: i32) -> Self {
        Self::Int(int.into())
    }
}

impl Scalar {
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            // A 128-bit conversion is a library call; a 64-bit one is an instruction.
            Self::Int(int) => i64::try_from(int).map_or_else(|_| wide_to_f64(int), |int| int as f64),
            Self::Float(float) => float,
        }
    }
}

#[cold]
#[inline(never)]
fn wide_to_f64(int: i128) -> f64 {
    int as f64
}

macro_rules! operation {
    ($name:ident, $method:ident) => {
        impl $name for Scalar {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                match (self, other) {
                    (Self::Int(left), Self::Int(right)) => Self::Int(left.$method(right)),
                    _ => Self::Float(self.to_f64().$method(other.to_f64())),
                }
            }
        }
    };
}
operation!(Add, add);
operation!(Sub, sub);
operation!(Mul, mul);

impl Div for Scalar {
    type Output = Self;

    /// NaN stands for `ZeroDivisionError`: no later step can turn a NaN into a number.
    fn div(self, other: Self) -> Self {
        Self::Float(match (self, other) {
            // Python rounds the exact quotient of two ints. Converting each int to a float first could
            // differ.
            (Self::Int(top), Self::Int(bottom))
                if top.abs().max(bottom.abs()) > 1 << f64::MANTISSA_DIGITS =>
            {
                Number::ratio(top, bottom).map_or(f64::NAN, |quotient| quotient.to_f64())
            }
            _ if other.to_f64() == 0.0 => f64::NAN,
            _ => self.to_f64() / other.to_f64(),
        })
    }
}

impl PartialEq for Scalar {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left == right,
            _ => self.to_f64() == other.to_f64(),
        }
    }
}
