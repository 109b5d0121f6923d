//! Exact rational numbers: machine integers while they suffice, big ones when they do not.

use std::cmp::Ordering;
use std::fmt;
use std::num::NonZeroI64;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::error::{Error, Result, invalid};
use super::operator::Op;
use super::text::quote;

/// The greatest numerator or denominator of a card or a target.
pub const LIMIT: i64 = 10_i64.pow(18);
/// A longer decimal is nearly always a rounded fraction: 0.3333333333 would not be read as the 1/3 meant.
const MOST_PLACES: i64 = 9;

/// A rational number in lowest terms.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Number(Repr);

/// `Big` holds only what `Small` cannot, so equal numbers have equal representations.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64, NonZeroI64),
    Big(Box<BigRational>),
}

const ONE: NonZeroI64 = NonZeroI64::new(1).unwrap();

impl Number {
    pub const ZERO: Self = Self::whole(0);

    #[inline]
    pub const fn whole(value: i64) -> Self {
        Self(Repr::Small(value, ONE))
    }

    /// `None` if the denominator is zero. Neither part may be `i128::MIN`.
    pub fn ratio(numerator: i128, denominator: i128) -> Option<Self> {
        if denominator == 0 {
            return None;
        }
        let (top, bottom) = (numerator * denominator.signum(), denominator.abs());
        let (Ok(top), Ok(bottom)) = (i64::try_from(top), i64::try_from(bottom)) else {
            return Some(BigRational::new(top.into(), bottom.into()).into());
        };
        let (quotient, remainder) = top.div_rem(&bottom);
        if remainder == 0 {
            return Some(Self::whole(quotient));
        }
        let common = remainder.gcd(&bottom);
        NonZeroI64::new(bottom / common).map(|bottom| Self(Repr::Small(top / common, bottom)))
    }

    /// The numerator and the positive denominator, if they fit machine integers.
    #[inline]
    pub fn parts(&self) -> Option<(i64, i64)> {
        match self.0 {
            Repr::Small(top, bottom) => Some((top, bottom.get())),
            Repr::Big(_) => None,
        }
    }

    #[inline]
    pub fn as_whole(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(top, ONE) => Some(top),
            _ => None,
        }
    }

    pub fn to_big(&self) -> BigRational {
        match &self.0 {
            Repr::Small(top, bottom) => BigRational::new_raw((*top).into(), bottom.get().into()),
            Repr::Big(big) => (**big).clone(),
        }
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        const EXACT: i64 = 1 << f64::MANTISSA_DIGITS;
        match self.parts() {
            Some((top, bottom)) if self.is_within(EXACT) => top as f64 / bottom as f64,
            _ => self.to_big().to_f64().unwrap_or(f64::NAN),
        }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        match &self.0 {
            Repr::Small(_, bottom) => *bottom == ONE,
            Repr::Big(big) => big.is_integer(),
        }
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(top, _) => *top < 0,
            Repr::Big(big) => big.is_negative(),
        }
    }

    /// Whether neither numerator nor denominator is further from zero than `limit`.
    #[inline]
    pub fn is_within(&self, limit: i64) -> bool {
        self.parts().is_some_and(|(top, bottom)| (-limit..=limit).contains(&top) && bottom <= limit)
    }

    /// Returns this number, or an error if it is past the [`LIMIT`] for a card or a target.
    #[inline]
    pub fn within_limit(self) -> Result<Self> {
        if self.is_within(LIMIT) { Ok(self) } else { Err(past_limit(&quote(&self.to_string()))) }
    }

    /// `self op other`, or `None` for a division by zero.
    #[inline(always)]
    pub fn apply(&self, op: Op, other: &Self) -> Option<Self> {
        if let (Some(left), Some(right)) = (self.as_whole(), other.as_whole()) {
            let whole = match op {
                Op::Add => left.checked_add(right),
                Op::Sub => left.checked_sub(right),
                Op::Mul => left.checked_mul(right),
                Op::Div => left.checked_div(right).filter(|quotient| quotient * right == left),
            };
            if let Some(whole) = whole {
                return Some(Self::whole(whole));
            }
        }
        self.apply_as_fractions(op, other)
    }

    fn apply_as_fractions(&self, op: Op, other: &Self) -> Option<Self> {
        if let (Some((a, b)), Some((c, d))) = (self.parts(), other.parts()) {
            let (top, bottom) = op.on_fractions::<i128>((a.into(), b.into()), (c.into(), d.into()));
            return Self::ratio(top, bottom);
        }
        let (left, right) = (self.to_big(), other.to_big());
        Some(Self::from(match op {
            Op::Add => left + right,
            Op::Sub => left - right,
            Op::Mul => left * right,
            Op::Div if *other == Self::ZERO => return None,
            Op::Div => left / right,
        }))
    }

    /// Reads an unsigned decimal of any length, such as `12` or `1.5`.
    #[inline(always)]
    pub fn from_digits(text: &str) -> Option<Self> {
        match *text.as_bytes() {
            [ones @ b'0'..=b'9'] => Some(Self::whole((ones - b'0').into())),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                Some(Self::whole((10 * (tens - b'0') + (ones - b'0')).into()))
            }
            _ => Self::from_any_digits(text),
        }
    }

    fn from_any_digits(text: &str) -> Option<Self> {
        let (whole, places) = text.split_once('.').unwrap_or((text, ""));
        let digits = || whole.bytes().chain(places.bytes());
        let length = whole.len() + places.len();
        if length == 0 || !digits().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let scale = u32::try_from(places.len()).ok()?;
        if length <= 18 {
            let top = digits().fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
            return if scale == 0 {
                Some(Self::whole(top))
            } else {
                Self::ratio(top.into(), 10_i128.pow(scale))
            };
        }
        let top = BigInt::parse_bytes(&digits().collect::<Vec<_>>(), 10)?;
        Some(BigRational::new(top, BigInt::from(10).pow(scale)).into())
    }

    /// Reads `-3`, `1.5`, `1e3` or `1/2` as a card or a target. Returns `None` if the text is not a number
    /// at all, and an error for an unusable number such as `1/0`.
    pub fn parse(text: &str) -> Option<Result<Self>> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let size = if let Some((top, bottom)) = unsigned.split_once('/') {
            let ratio = Self::from_digits(top)?.apply(Op::Div, &Self::from_digits(bottom)?);
            ratio.ok_or_else(|| invalid!("{} divides by zero" | "{} 的分母是 0", quote(text)))
        } else {
            Self::parse_decimal(unsigned)?.and_then(|decimal| decimal.within_places(text))
        };
        let size = size.and_then(|size| size.within_limit().map_err(|_| past_limit(&quote(text))));
        Some(size.map(|size| if text.starts_with('-') { -&size } else { size }))
    }

    fn parse_decimal(text: &str) -> Option<Result<Self>> {
        let Some((digits, exponent)) = text.split_once(['e', 'E']) else {
            return Self::from_digits(text).map(Ok);
        };
        let (digits, exponent) = (Self::from_digits(digits)?, exponent.parse::<i32>().ok()?);
        // Refuse early, so that 1e999999999 is never computed. No float has an exponent past 400.
        if exponent.unsigned_abs() > 400 {
            return Some(Err(past_limit(&quote(text))));
        }
        Some(Ok((digits.to_big() * BigRational::from_integer(10.into()).pow(exponent)).into()))
    }

    fn within_places(self, typed: &str) -> Result<Self> {
        let scale = Self::whole(10_i64.pow(MOST_PLACES as u32));
        if self.is_whole() || self.apply(Op::Mul, &scale).is_some_and(|scaled| scaled.is_whole()) {
            return Ok(self);
        }
        Err(invalid!(
            "{} has more than {MOST_PLACES} decimal places; give it exactly, as Fraction(1, 3) or '1/3'"
                | "{} 的小数超过了 {MOST_PLACES} 位：请写成 1/3 这样的分数",
            quote(typed)
        ))
    }
}

/// The error for a card or target, shown as `quoted`, that is too large.
#[cold]
pub fn past_limit(quoted: &str) -> Error {
    invalid!(
        "{quoted} is past the limit: a numerator or denominator may be up to 10**18"
            | "{quoted} 太大了：分子和分母都不能超过 10**18"
    )
}

impl From<BigRational> for Number {
    fn from(big: BigRational) -> Self {
        match (big.numer().to_i64(), big.denom().to_i64().and_then(NonZeroI64::new)) {
            (Some(top), Some(bottom)) => Self(Repr::Small(top, bottom)),
            _ => Self(Repr::Big(Box::new(big))),
        }
    }
}

impl std::ops::Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        match self.0 {
            Repr::Small(top, bottom) if top != i64::MIN => Number(Repr::Small(-top, bottom)),
            _ => (-self.to_big()).into(),
        }
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(top, ONE) => top.fmt(out),
            Repr::Small(top, bottom) => write!(out, "{top}/{bottom}"),
            Repr::Big(big) => big.fmt(out),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn number() -> impl Strategy<Value = Number> {
        let part = || prop_oneof![-9..9_i64, any::<i64>(), Just(i64::MIN), Just(i64::MAX)];
        (part(), part()).prop_filter_map("zero", |(top, bottom)| Number::ratio(top.into(), bottom.into()))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn arithmetic_is_that_of_big_rationals(a in number(), b in number()) {
            let (x, y) = (a.to_big(), b.to_big());
            prop_assert_eq!(a.apply(Op::Add, &b), Some((&x + &y).into()));
            prop_assert_eq!(a.apply(Op::Sub, &b), Some((&x - &y).into()));
            prop_assert_eq!(a.apply(Op::Mul, &b), Some((&x * &y).into()));
            prop_assert_eq!(a.apply(Op::Div, &b), (b != Number::ZERO).then(|| (&x / &y).into()));
            prop_assert_eq!(a.cmp(&b), x.cmp(&y));
            prop_assert_eq!(-&a, (-x).into());
        }
    }

    #[test]
    fn text_is_read_exactly_or_refused() {
        for (text, read) in [("-1.50", "-3/2"), ("1e-07", "1/10000000"), ("+6/4", "3/2"), ("8.", "8")] {
            assert_eq!(Number::parse(text).unwrap().unwrap().to_string(), read);
        }
        for text in ["1/0", "0.3333333333", "1e19", "1e999999999"] {
            assert!(Number::parse(text).unwrap().is_err(), "{text}");
        }
        for text in ["", ".", "--1", "1.2.3", "1/2/3", "nan", "1e"] {
            assert!(Number::parse(text).is_none(), "{text}");
        }
    }
}
