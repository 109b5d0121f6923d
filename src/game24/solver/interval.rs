//! Interval arithmetic: ranges of floats that are sure to contain an exact value.

/// Stands in for infinity, so that no operation gives NaN. No hand can reach it: eight cards of up to 10^18
/// make less than 10^147.
const FAR: f64 = 1e150;
/// Several times the rounding error of one operation.
const SLACK: f64 = 1.0 / (1_u64 << 50) as f64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

// Unlike `f64::min` and `f64::max`, these are one instruction each.
#[inline(always)]
fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl Interval {
    pub const ALL: Self = Self { low: -FAR, high: FAR };
    pub const POSITIVE: Self = Self { low: 1.0 / FAR, high: FAR };
    pub const NEGATIVE: Self = Self { low: -FAR, high: -1.0 / FAR };

    /// From `low` to `high`, widened to cover a few rounding errors in each.
    #[inline(always)]
    pub fn around(low: f64, high: f64) -> Self {
        let (low, high) = (min(max(low, -FAR), FAR), min(max(high, -FAR), FAR));
        Self { low: low - low.abs() * SLACK, high: high + high.abs() * SLACK }
    }

    #[inline(always)]
    pub fn near(value: f64) -> Self {
        Self { low: value - value.abs() * SLACK, high: value + value.abs() * SLACK }
    }

    #[inline(always)]
    pub fn contains_zero(self) -> bool {
        (self.low <= 0.0) & (self.high >= 0.0)
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let common = Self { low: max(self.low, other.low), high: min(self.high, other.high) };
        (common.low <= common.high).then_some(common)
    }

    /// The smallest interval that contains the same whole numbers, or `None` if there are none.
    #[inline(always)]
    pub fn wholes(self) -> Option<Self> {
        Self { low: self.low.ceil(), high: self.high.floor() }.intersection(Self::ALL)
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self::around(self.low + other.low, self.high + other.high)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self::around(self.low - other.high, self.high - other.low)
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let (a, b, c, d) =
            (self.low * other.low, self.low * other.high, self.high * other.low, self.high * other.high);
        Self::around(min(min(a, b), min(c, d)), max(max(a, b), max(c, d)))
    }

    /// The interval must not contain zero. The result is not widened for rounding, because it is only
    /// passed to [`Self::times`], which widens enough for both.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self { low: 1.0 / self.high, high: 1.0 / self.low }
    }

    /// The quotient, or [`Self::ALL`] if the divisor may be zero.
    #[inline(always)]
    pub fn over(self, other: Self) -> Self {
        let quotient = self.times(other.inverse());
        if other.contains_zero() { Self::ALL } else { quotient }
    }
}
