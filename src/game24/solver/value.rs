//! The exact numbers that the search runs on, from fastest to widest.
//!
//! A number's height is |numerator| + denominator. The height of a result is at most the product of
//! its operands' heights, so the product over cards and target bounds every number in a search.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::unique_list::Keyed;

pub trait Value: Clone {
    /// Converts a number, which must fit the type: choose the type with [`Width::of`].
    fn new(number: &Number) -> Self;
    fn to_number(&self) -> Number;
    /// `None` for a division by zero, or a result that the type cannot hold.
    fn apply(&self, op: Op, other: &Self) -> Option<Self>;
    fn compare(&self, other: &Self) -> Ordering;
    /// How this compares with zero.
    fn sign(&self) -> Ordering;
    fn is_whole(&self) -> bool;
    /// A float within a relative 2^-53 of the value; or 2^-51, if the type was chosen by [`Width::for_search`].
    fn to_f64(&self) -> f64;
    /// The numerator and the denominator, or numbers congruent to them modulo `prime`.
    fn parts_modulo(&self, prime: u32) -> (i64, i64);
    /// A hash that equal values share.
    fn hash(&self) -> u64;

    /// Whether a search for this value among `cards` stays within the type. The [`Width`] promises that for
    /// the target, but not for a value made of those same cards, whose height already includes theirs.
    #[inline(always)]
    fn can_be_sought_among<'a>(&self, _cards: impl Iterator<Item = &'a Self>) -> bool
    where
        Self: 'a,
    {
        true
    }

    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        self.compare(other).is_eq()
    }
}

impl<V: Value> Keyed for V {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.hash()
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

/// Which type of [`Value`] a search runs on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Whole,
    SmallFraction,
    BigFraction,
}

/// An upper bound on the height of anything made of these numbers: the product of their heights, rounded up.
#[inline]
pub fn height<'a>(numbers: impl IntoIterator<Item = &'a Number>) -> f64 {
    let own = |number: &Number| {
        number.parts().map_or(f64::INFINITY, |(top, bottom)| (top as f64).abs() + bottom as f64)
    };
    numbers.into_iter().map(own).product::<f64>() * (1.0 + 1e-12)
}

impl Width {
    /// The fastest type that loses nothing in a search over these numbers.
    pub fn of<'a>(numbers: impl IntoIterator<Item = &'a Number> + Clone, fractions: bool) -> Self {
        let height = height(numbers.clone());
        if !fractions && height < i64::MAX as f64 && numbers.into_iter().all(Number::is_whole) {
            Self::Whole
        } else if height < (1_u64 << f64::MANTISSA_DIGITS) as f64 {
            Self::SmallFraction
        } else {
            Self::BigFraction
        }
    }

    /// Like [`Self::of`], for a search that works back from `target`. That leaves more hands to small fractions.
    pub fn for_search(cards: &[Number], target: &Number, fractions: bool) -> Self {
        match Self::of(cards.iter().chain([target]), fractions) {
            Self::BigFraction if search_fits(height([target]), cards.iter().map(|card| height([card]))) => {
                Self::SmallFraction
            }
            width => width,
        }
    }
}

/// Whether a search back from a target stays within an `i64`, given the heights. Each of its numbers leaves out
/// at least one card, which it is then compared with.
#[inline(always)]
fn search_fits(target: f64, cards: impl Iterator<Item = f64>) -> bool {
    let (product, least) =
        cards.fold((1.0, f64::MAX), |(product, least), card| (product * card, card.min(least)));
    target * product < (1_u64 << 62) as f64 * least && least < (1_u64 << 62) as f64
}

/// Evaluates `$body` with `$V` as the value type for `$width`.
macro_rules! with_value {
    ($width:expr, $V:ident => $body:expr) => {{
        use $crate::game24::solver::value;
        match $width {
            value::Width::Whole => {
                type $V = value::Whole;
                $body
            }
            value::Width::SmallFraction => {
                type $V = value::SmallFraction;
                $body
            }
            value::Width::BigFraction => {
                type $V = value::BigFraction;
                $body
            }
        }
    }};
}
pub(crate) use with_value;

#[inline(always)]
pub fn whole_quotient(top: i64, bottom: i64) -> Option<i64> {
    if top.unsigned_abs() < bottom.unsigned_abs() {
        return (top == 0).then_some(0);
    }
    // Many processors divide floats several times faster than 64-bit integers.
    let is_exact = top.unsigned_abs() < 1 << f64::MANTISSA_DIGITS && bottom != 0;
    let quotient = if is_exact { (top as f64 / bottom as f64) as i64 } else { top.checked_div(bottom)? };
    (quotient * bottom == top).then_some(quotient)
}

/// A whole number, for searches without fractions.
#[derive(Debug, Clone, Copy)]
pub struct Whole(pub i64);

impl Value for Whole {
    #[inline(always)]
    fn new(number: &Number) -> Self {
        Self(number.as_whole().expect("chosen for whole numbers"))
    }

    fn to_number(&self) -> Number {
        Number::whole(self.0)
    }

    #[inline(always)]
    fn apply(&self, op: Op, other: &Self) -> Option<Self> {
        let (left, right) = (self.0, other.0);
        match op {
            Op::Add => left.checked_add(right),
            Op::Sub => left.checked_sub(right),
            Op::Mul => left.checked_mul(right),
            Op::Div => whole_quotient(left, right),
        }
        .map(Self)
    }

    #[inline(always)]
    fn compare(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }

    #[inline(always)]
    fn sign(&self) -> Ordering {
        self.0.cmp(&0)
    }

    #[inline(always)]
    fn is_whole(&self) -> bool {
        true
    }

    #[inline(always)]
    fn to_f64(&self) -> f64 {
        self.0 as f64
    }

    fn parts_modulo(&self, _: u32) -> (i64, i64) {
        (self.0, 1)
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        FixedState::default().hash_one(self.0)
    }
}

/// A numerator and a positive denominator. The fraction is not reduced, because a greatest common divisor
/// costs more than the rest of a step.
#[derive(Debug, Clone, Copy)]
pub struct SmallFraction(i64, i64);

impl SmallFraction {
    #[cold]
    fn quotient_in_lowest_terms(self) -> f64 {
        let divisor = self.0.gcd(&self.1);
        (self.0 / divisor) as f64 / (self.1 / divisor) as f64
    }
}

impl Value for SmallFraction {
    #[inline(always)]
    fn new(number: &Number) -> Self {
        let (top, bottom) = number.parts().expect("chosen for small numbers");
        Self(top, bottom)
    }

    fn to_number(&self) -> Number {
        let in_lowest_terms =
            || Number::ratio(self.0.into(), self.1.into()).expect("the denominator is positive");
        whole_quotient(self.0, self.1).map_or_else(in_lowest_terms, Number::whole)
    }

    #[inline(always)]
    fn apply(&self, op: Op, other: &Self) -> Option<Self> {
        let (top, bottom) = op.on_fractions((self.0, self.1), (other.0, other.1));
        if op == Op::Div {
            (bottom != 0).then(|| Self(if bottom < 0 { -top } else { top }, bottom.abs()))
        } else {
            Some(Self(top, bottom))
        }
    }

    #[inline(always)]
    fn compare(&self, other: &Self) -> Ordering {
        (i128::from(self.0) * i128::from(other.1)).cmp(&(i128::from(other.0) * i128::from(self.1)))
    }

    #[inline(always)]
    fn sign(&self) -> Ordering {
        self.0.cmp(&0)
    }

    #[inline(always)]
    fn is_whole(&self) -> bool {
        self.1 == 1 || whole_quotient(self.0, self.1).is_some()
    }

    #[inline(always)]
    fn to_f64(&self) -> f64 {
        let is_exact = (self.0.unsigned_abs() | self.1.unsigned_abs()) >> f64::MANTISSA_DIGITS == 0;
        if is_exact { self.0 as f64 / self.1 as f64 } else { self.quotient_in_lowest_terms() }
    }

    fn parts_modulo(&self, _: u32) -> (i64, i64) {
        (self.0, self.1)
    }

    #[inline(always)]
    fn can_be_sought_among<'a>(&self, cards: impl Iterator<Item = &'a Self>) -> bool {
        let height = |number: &Self| (number.0.abs() + number.1) as f64;
        search_fits(height(self), cards.map(height))
    }

    /// Equal values give one float: division rounds correctly, and parts that are not exact are reduced first.
    #[inline(always)]
    fn hash(&self) -> u64 {
        FixedState::default().hash_one(self.to_f64().to_bits())
    }
}

/// A numerator and a positive denominator of any size, not reduced.
#[derive(Debug, Clone)]
pub struct BigFraction(BigInt, BigInt);

impl Value for BigFraction {
    fn new(number: &Number) -> Self {
        let (top, bottom) = number.to_big().into_raw();
        Self(top, bottom)
    }

    fn to_number(&self) -> Number {
        BigRational::new(self.0.clone(), self.1.clone()).into()
    }

    fn apply(&self, op: Op, other: &Self) -> Option<Self> {
        let (Self(a, b), Self(c, d)) = (self, other);
        Some(match (op, c.sign()) {
            (Op::Add, _) => Self(a * d + c * b, b * d),
            (Op::Sub, _) => Self(a * d - c * b, b * d),
            (Op::Mul, _) => Self(a * c, b * d),
            (Op::Div, Sign::Plus) => Self(a * d, b * c),
            (Op::Div, Sign::Minus) => Self(-(a * d), -(b * c)),
            (Op::Div, Sign::NoSign) => return None,
        })
    }

    fn compare(&self, other: &Self) -> Ordering {
        (&self.0 * &other.1).cmp(&(&other.0 * &self.1))
    }

    fn sign(&self) -> Ordering {
        self.0.sign().cmp(&Sign::NoSign)
    }

    fn is_whole(&self) -> bool {
        self.0.is_multiple_of(&self.1)
    }

    fn to_f64(&self) -> f64 {
        BigRational::new_raw(self.0.clone(), self.1.clone()).to_f64().unwrap_or(f64::NAN)
    }

    fn parts_modulo(&self, prime: u32) -> (i64, i64) {
        let reduce = |part: &BigInt| (part % prime).to_i64().unwrap_or(0);
        (reduce(&self.0), reduce(&self.1))
    }

    /// Hashes 256 binary places. Hashing a float would collide for the many values that differ only past 53
    /// bits.
    fn hash(&self) -> u64 {
        FixedState::default().hash_one((&self.0 << 256_u32) / &self.1)
    }
}
