//! The magnitudes (absolute values) of fractions, sixteen at a time, as the filters compare them.
//!
//! Dropping signs leaves five operations in place of six. From 3 and 8, one step makes 11, 5, 24, 3/8 or
//! 8/3, and from -3 and 8 it makes the same magnitudes. Undoing a step is also one of the five operations:
//! if `x` and 8 make 24, then 24 and 8 make `x`. So the target can be treated as one more card, and a
//! solution as an equation whose two sides have equal magnitude.
//!
//! No solution is lost as long as the floats hold numerators and denominators exactly. Division rounds
//! correctly, so 2/6 and 3/9 give the very same quotient. Unequal fractions may also round to one quotient,
//! so every hit must be confirmed. Undoing `0 * x = 0` gives 0/0, which must match anything.

use num_traits::Float;

pub const LANES: usize = 16;

#[derive(Clone, Copy)]
pub struct Magnitudes<F> {
    pub tops: [F; LANES],
    pub bottoms: [F; LANES],
}

/// The five magnitudes that one step can make of `a/b` and `c/d`, each as (numerator, denominator).
#[inline(always)]
pub fn results<F: Float>((a, b): (F, F), (c, d): (F, F)) -> [(F, F); 5] {
    let (ad, cb, bd) = (a * d, c * b, b * d);
    [(ad + cb, bd), ((ad - cb).abs(), bd), (a * c, bd), (ad, cb), (cb, ad)]
}

/// True if `a` equals `b`, or if either is NaN, which is what 0/0 gives.
#[inline(always)]
pub fn might_equal<F: Float>(a: F, b: F) -> bool {
    !((a < b) | (a > b))
}

impl<F: Float> Magnitudes<F> {
    #[inline(always)]
    pub fn all((top, bottom): (F, F)) -> Self {
        Self { tops: [top; LANES], bottoms: [bottom; LANES] }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> (F, F) {
        (self.tops[lane], self.bottoms[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, magnitude: (F, F)) {
        (self.tops[lane], self.bottoms[lane]) = magnitude;
    }

    /// [`results`], lane by lane.
    #[inline(always)]
    pub fn results(&self, other: &Self) -> [Self; 5] {
        let mut made = [*self; 5];
        for lane in 0..LANES {
            let magnitudes = results(self.get(lane), other.get(lane));
            for step in 0..5 {
                made[step].set(lane, magnitudes[step]);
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
