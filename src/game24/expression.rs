//! Arithmetic on cards, as a tree.

use itertools::Itertools;
use smallvec::SmallVec;

use super::operation::{Operation, Undefined, has_too_many_digits};
use crate::common::error::{Result, invalid};
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::text::quote;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Token {
    /// The next of the cards.
    Card,
    /// The next of the cards, as a further digit of the number before it.
    Digit,
    Op(Operation),
    /// A leading minus, which only a typed answer can hold.
    Negate,
}

/// A formula. One that the solver or the checker hands out is complete, and has a value.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Expression {
    /// In postfix order.
    pub(super) tokens: SmallVec<[Token; 16]>,
    pub(super) cards: SmallVec<[Number; 4]>,
}

/// One operation. A leading minus is a subtraction from zero.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Step {
    pub left: Number,
    pub op: Operation,
    /// `None` for a factorial or a root.
    pub right: Option<Number>,
    pub result: Number,
    /// The unused cards and results after this step, lowest first.
    pub remaining: Vec<Number>,
}

/// More tokens than the longest answer that can be checked.
const MOST_TOKENS: usize = 2000;

impl Expression {
    /// The cards used, from left to right. Joined digits are listed singly.
    pub fn cards(&self) -> &[Number] {
        &self.cards
    }

    pub fn value(&self) -> Number {
        self.evaluate(|_| {}).expect("an expression has a value")
    }

    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        _ = self.with_digits_joined().evaluate(|step| {
            let remaining =
                step.waiting.iter().chain(step.unused).chain([step.result]).cloned().sorted_unstable();
            steps.push(Step { remaining: remaining.collect(), ..step.to_step() });
        });
        steps
    }

    /// The value of a complete expression. Calls `watch` for each step.
    #[inline]
    pub(super) fn evaluate(&self, mut watch: impl FnMut(PendingStep<'_>)) -> Result<Number, Undefined> {
        let (mut waiting, mut unused) = (NumberList::new(), self.cards.iter());
        for token in &self.tokens {
            let (op, left, right, below) = match (*token, waiting.as_slice()) {
                (Token::Card, _) => {
                    waiting.extend(unused.next().cloned());
                    continue;
                }
                (Token::Op(op), [below @ .., only]) if op.takes_one_operand() => (op, only, None, below),
                (Token::Op(op), [below @ .., left, right]) => (op, left, Some(right), below),
                (Token::Negate, [below @ .., right]) => {
                    (Operation::Basic(Op::Sub), &Number::ZERO, Some(right), below)
                }
                _ => {
                    append_digit(&mut waiting, unused.next());
                    continue;
                }
            };
            let (result, place) = (op.apply(left, right)?, below.len());
            if result.parts().is_none() && self.is_wider() && has_too_many_digits(&result) {
                return Err(Undefined::TooManyDigits);
            }
            watch(PendingStep {
                left,
                op,
                right,
                result: &result,
                waiting: below,
                unused: unused.as_slice(),
            });
            waiting.truncate(place + 1);
            waiting[place] = result;
        }
        Ok(waiting.pop().unwrap_or(Number::ZERO))
    }

    fn is_wider(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, Token::Op(op) if !matches!(op, Operation::Basic(_))))
    }

    /// This expression with each run of joined digits as one card.
    pub(super) fn with_digits_joined(&self) -> Self {
        let (mut joined, mut cards) = (Self::default(), self.cards.iter());
        for &token in &self.tokens {
            if token == Token::Digit {
                append_digit(&mut joined.cards, cards.next());
                continue;
            }
            joined.tokens.push(token);
            joined.cards.extend(cards.by_ref().take(usize::from(token == Token::Card)).cloned());
        }
        joined
    }

    /// Whether every operation has its operands, every card is used, and one value is left.
    fn is_complete(&self) -> bool {
        let depth = self.tokens.iter().try_fold(0_usize, |depth, token| {
            let operands = match token {
                Token::Card => 0,
                Token::Op(op) if !op.takes_one_operand() => 2,
                _ => 1,
            };
            Some(depth.checked_sub(operands)? + 1)
        });
        let cards = self.tokens.iter().filter(|token| matches!(token, Token::Card | Token::Digit));
        depth == Some(1) && cards.count() == self.cards.len()
    }

    /// The tree in postfix order: `#` for each card, `&` for a joined digit, `~` for a leading minus.
    /// Pickles hold this.
    pub fn shape(&self) -> String {
        let mark = |token: &Token| match token {
            Token::Card => '#',
            Token::Digit => '&',
            Token::Op(op) => op.symbol(),
            Token::Negate => '~',
        };
        self.tokens.iter().map(mark).collect()
    }

    /// The inverse of [`Self::shape`] and [`Self::cards`].
    pub fn from_shape(shape: &str, cards: Vec<Number>) -> Result<Self> {
        let token = |mark| match mark {
            '#' => Some(Token::Card),
            '~' => Some(Token::Negate),
            '&' => Some(Token::Digit),
            _ => Operation::from_symbol(mark).map(Token::Op),
        };
        let expression = shape
            .chars()
            .map(token)
            .collect::<Option<_>>()
            .map(|tokens| Self { tokens, cards: cards.into() });
        expression
            .filter(|expression| {
                expression.tokens.len() <= MOST_TOKENS
                    && expression.is_complete()
                    && expression.evaluate(|_| {}).is_ok()
            })
            .ok_or_else(|| invalid!("{} is no expression of these cards", quote(shape)))
    }
}

#[cold]
fn append_digit<const N: usize>(numbers: &mut SmallVec<[Number; N]>, digit: Option<&Number>) {
    let joined = || numbers.last()?.apply(Op::Mul, &Number::whole(10))?.apply(Op::Add, digit?);
    if let Some(joined) = joined() {
        numbers.pop();
        numbers.push(joined);
    }
}

/// A step as it is being worked out.
pub(super) struct PendingStep<'a> {
    pub left: &'a Number,
    pub op: Operation,
    pub right: Option<&'a Number>,
    pub result: &'a Number,
    /// What stands to the left of the step, and the cards to its right.
    pub waiting: &'a [Number],
    pub unused: &'a [Number],
}

impl PendingStep<'_> {
    /// The step, without the numbers that remain.
    pub fn to_step(&self) -> Step {
        let (left, right, result) = (self.left.clone(), self.right.cloned(), self.result.clone());
        Step { left, op: self.op, right, result, remaining: Vec::new() }
    }
}
