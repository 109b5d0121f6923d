//! A range of whole targets.

use crate::common::error::{Result, invalid};
use crate::common::index::to_usize;
use crate::common::number::LIMIT;

/// The whole numbers `low..=high`.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub(in crate::game24) low: i64,
    pub(super) high: i64,
}

impl Window {
    const WIDEST: i64 = 10_000_000;

    pub fn new(low: i64, high: i64) -> Result<Self> {
        if low > high {
            return Err(invalid!("low ({low}) is above high ({high})"));
        }
        if low < -LIMIT || high > LIMIT || high - low > Self::WIDEST {
            return Err(invalid!(
                "{low}..{high} is past the limit: high - low may be up to 10**7, within ±10**18"
            ));
        }
        Ok(Self { low, high })
    }

    pub fn width(self) -> usize {
        self.place_of(self.high) + 1
    }

    /// The place of a value among the targets; past the last if it is none of them.
    #[inline(always)]
    pub(in crate::game24) fn place_of(self, value: i64) -> usize {
        to_usize(value.wrapping_sub(self.low) as u64)
    }

    #[inline(always)]
    pub(super) fn mark(self, reached: &mut [bool], value: i64) {
        if let Some(flag) = reached.get_mut(self.place_of(value)) {
            *flag = true;
        }
    }
}
