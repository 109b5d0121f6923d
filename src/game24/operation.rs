//! The operations of a formula, and their exact values.

use std::sync::LazyLock;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::common::number::Number;
use crate::common::operator::Op;

/// The most digits of a numerator or a denominator in a formula with a wider operation.
pub const MOST_DIGITS: u32 = 1000;
/// The greatest number whose factorial has no more than [`MOST_DIGITS`] digits.
const GREATEST_FACTORIAL: u32 = 449;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operation {
    Basic(Op),
    Power,
    Factorial,
    /// The square root.
    Root,
}

/// Why a step has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Undefined {
    DivisionByZero,
    /// The result is irrational, or the operation does not take these operands: `sqrt(2)`, `0^0`, `(1/2)!`.
    NotAllowed(Operation),
    TooManyDigits,
}

impl Operation {
    pub const ALL: [Self; 7] = [
        Self::Basic(Op::Add),
        Self::Basic(Op::Sub),
        Self::Basic(Op::Mul),
        Self::Basic(Op::Div),
        Self::Power,
        Self::Factorial,
        Self::Root,
    ];

    pub fn symbol(self) -> char {
        match self {
            Self::Basic(op) => op.symbol(),
            Self::Power => '^',
            Self::Factorial => '!',
            Self::Root => '√',
        }
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|operation| operation.symbol() == symbol)
    }

    pub fn takes_one_operand(self) -> bool {
        matches!(self, Self::Factorial | Self::Root)
    }

    /// `right` is `None` for an operation that takes one operand.
    #[inline(always)]
    pub(super) fn apply(self, left: &Number, right: Option<&Number>) -> Result<Number, Undefined> {
        match (self, right) {
            (Self::Basic(op), Some(right)) => left.apply(op, right).ok_or(Undefined::DivisionByZero),
            _ => self.apply_wider(left, right),
        }
    }

    #[inline(never)]
    fn apply_wider(self, left: &Number, right: Option<&Number>) -> Result<Number, Undefined> {
        let (left, half) = (left.to_big(), BigRational::new_raw(1.into(), 2.into()));
        let result = match self {
            Self::Factorial => factorial(&left),
            _ => power(&left, &right.map_or(half, Number::to_big)),
        };
        result.ok_or(Undefined::NotAllowed(self))?.map(Number::from)
    }
}

pub(super) fn has_too_many_digits(number: &Number) -> bool {
    static LEAST: LazyLock<BigInt> = LazyLock::new(|| BigInt::from(10).pow(MOST_DIGITS));
    let big = number.to_big();
    big.numer().abs() >= *LEAST || *big.denom() >= *LEAST
}

/// `None` if the operation does not take its operands.
type Outcome = Option<Result<BigRational, Undefined>>;

fn factorial(number: &BigRational) -> Outcome {
    let whole = (number.is_integer() && !number.is_negative()).then(|| number.numer())?;
    let last = whole.to_u32().filter(|&last| last <= GREATEST_FACTORIAL).ok_or(Undefined::TooManyDigits);
    Some(last.map(|last| (2..=last).product::<BigInt>().into()))
}

fn power(base: &BigRational, exponent: &BigRational) -> Outcome {
    if base.is_zero() {
        return exponent.is_positive().then(|| Ok(base.clone()));
    }
    if base.is_negative() && !exponent.is_integer() {
        return None;
    }
    if base.abs().is_one() {
        return Some(Ok(if exponent.numer().is_even() { base.abs() } else { base.clone() }));
    }
    let bits = |number: &BigRational| number.numer().bits().max(number.denom().bits());
    let degree = exponent.denom().to_u32().filter(|&degree| u64::from(degree) <= bits(base))?;
    let root = |part: &BigInt| Some(part.nth_root(degree)).filter(|root| root.pow(degree) == *part);
    let root = BigRational::new_raw(root(base.numer())?, root(base.denom())?);
    // A digit takes under four bits. Refuse by that estimate, so that 9^9^9 is never computed.
    let is_short =
        |times: &i32| u64::from(times.unsigned_abs()) * (bits(&root) - 1) <= 4 * u64::from(MOST_DIGITS);
    let times = exponent.numer().to_i32().filter(is_short);
    Some(times.map(|times| root.pow(times)).ok_or(Undefined::TooManyDigits))
}
