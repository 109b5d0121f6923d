//! The number that `twentyfour` looks for.

pub trait Target: Copy {
    fn value(self) -> i64;

    /// The script's test of a formula's value.
    #[inline(always)]
    fn is_met_by(self, value: f64) -> bool {
        (value - self.value() as f64).abs() < 1e-20
    }
}

/// The target 24 as a type, so that the compiler specialises the search for it.
#[derive(Clone, Copy)]
pub struct TwentyFour;

impl Target for TwentyFour {
    #[inline(always)]
    fn value(self) -> i64 {
        24
    }

    #[inline(always)]
    fn is_met_by(self, value: f64) -> bool {
        // The script's tolerance of 1e-20 is far below the spacing of floats at 24, so it means equality.
        value == 24.0
    }
}

/// An int within ±10^15, so that it converts to a float exactly. The default is 24.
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
