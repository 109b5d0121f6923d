//! Arithmetic modulo a large prime, which `distinct` uses to tell rational functions apart.

use std::ops::{Add, Mul, Sub};
use std::sync::LazyLock;

use crate::common::seed::philox;

const PRIME: u64 = (1 << 61) - 1;

/// The fixed pseudo-random point at which functions are evaluated: a value for each of up to six cards.
pub static POINT: LazyLock<[Residue; 6]> = LazyLock::new(|| {
    std::array::from_fn(|variable| {
        let [low, high, ..] = philox(24, [variable as u32, 0, 0, 0]);
        Residue((u64::from(high) << 32 | u64::from(low)) % PRIME)
    })
});

/// A number modulo [`PRIME`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Residue(pub u64);

impl Residue {
    /// Reduces a number that is below twice the prime.
    #[inline(always)]
    fn reduced(number: u64) -> Self {
        Self(number.min(number.wrapping_sub(PRIME)))
    }

    /// The inverse is the power `PRIME - 2`, by Fermat's little theorem.
    pub fn inverse(self) -> Self {
        let (mut result, mut square) = (Self(1), self);
        for bit in 0..61 {
            result = if (PRIME - 2) >> bit & 1 == 1 { result * square } else { result };
            square = square * square;
        }
        result
    }
}

impl Add for Residue {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::reduced(self.0 + other.0)
    }
}

impl Sub for Residue {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::reduced(self.0 + PRIME - other.0)
    }
}

impl Mul for Residue {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let product = u128::from(self.0) * u128::from(other.0);
        Self::reduced((product as u64 & PRIME) + (product >> 61) as u64)
    }
}
