//! The sizes of fractions, sixteen at a time, for the filters in front of the exact searches.
//!
//! Signs are dropped: the size of a step's result is the sum, the distance, the product or a quotient
//! of its operands' sizes. Undoing a step is again one of those five, so the target can be treated
//! as one more card, and a solution as two sides of equal size.
//!
//! Nothing is lost while numerators and denominators are whole numbers that the float holds
//! exactly. Division rounds correctly, so equal fractions give the very same quotient however they
//! are written. Unequal ones may too, and every hit must be confirmed. Undoing `0 * x = 0` gives
//! 0/0, which stands for any size at all.

use num_traits::Float;

pub const LANES: usize = 16;

#[derive(Clone, Copy)]
pub struct Sizes<F> {
    pub tops: [F; LANES],
    pub bottoms: [F; LANES],
}

/// The numerator and denominator of each thing that one step can make of `a/b` and `c/d`.
#[inline(always)]
pub fn results<F: Float>((a, b): (F, F), (c, d): (F, F)) -> [(F, F); 5] {
    let (ad, cb, bd) = (a * d, c * b, b * d);
    [(ad + cb, bd), ((ad - cb).abs(), bd), (a * c, bd), (ad, cb), (cb, ad)]
}

/// Not "equal" but "neither less nor greater", which 0/0 is to everything.
#[inline(always)]
pub fn might_equal<F: Float>(a: F, b: F) -> bool {
    !((a < b) | (a > b))
}

impl<F: Float> Sizes<F> {
    #[inline(always)]
    pub fn all((top, bottom): (F, F)) -> Self {
        Self { tops: [top; LANES], bottoms: [bottom; LANES] }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> (F, F) {
        (self.tops[lane], self.bottoms[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, size: (F, F)) {
        (self.tops[lane], self.bottoms[lane]) = size;
    }

    /// [`results`], lane by lane.
    #[inline(always)]
    pub fn results(&self, other: &Self) -> [Self; 5] {
        let mut made = [*self; 5];
        for lane in 0..LANES {
            let sizes = results(self.get(lane), other.get(lane));
            for step in 0..5 {
                made[step].set(lane, sizes[step]);
            }
        }
        made
    }

    #[inline(always)]
    pub fn all_quotients([a, b, c, d, e]: &[Self; 5]) -> [[F; LANES]; 5] {
        [a.quotients(), b.quotients(), c.quotients(), d.quotients(), e.quotients()]
    }

    #[inline(always)]
    pub fn quotients(&self) -> [F; LANES] {
        let mut quotients = self.tops;
        for lane in 0..LANES {
            quotients[lane] = quotients[lane] / self.bottoms[lane];
        }
        quotients
    }
}
