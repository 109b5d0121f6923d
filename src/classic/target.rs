//! The number that `twentyfour` looks for.

pub trait Target: Copy {
    fn value(self) -> i64;

    /// The script's test of a formula's value.
    #[inline(always)]
    fn is_met_by(self, value: f64) -> bool {
        (value - self.value() as f64).abs() < 1e-20
    }
}

/// The usual target, as a type of its own so that the search is compiled for it.
#[derive(Clone, Copy)]
pub struct TwentyFour;

impl Target for TwentyFour {
    #[inline(always)]
    fn value(self) -> i64 {
        24
    }

    #[inline(always)]
    fn is_met_by(self, value: f64) -> bool {
        // The script's tolerance is far below the spacing of floats at 24.
        value == 24.0
    }
}

/// An int within ±10^15, so that the script's float for it is exact. The default is 24.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AnyTarget(i64);

impl AnyTarget {
    pub fn new(value: i64) -> Option<Self> {
        (value.unsigned_abs() <= 10_u64.pow(15)).then_some(Self(value))
    }
}

impl Default for AnyTarget {
    fn default() -> Self {
        Self(24)
    }
}

impl Target for AnyTarget {
    #[inline(always)]
    fn value(self) -> i64 {
        self.0
    }
}
