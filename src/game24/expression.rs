//! Arithmetic on cards, as a tree.

use smallvec::SmallVec;

use crate::common::error::{Result, invalid};
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::text::quote;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Token {
    /// The next of the cards.
    Card,
    Op(Op),
    /// A leading minus, which only a typed answer can hold.
    Negate,
}

/// A formula. One that the solver or the checker hands out is complete, and never divides by zero.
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
    pub op: Op,
    pub right: Number,
    pub result: Number,
    /// The unused cards and results after this step, lowest first.
    pub remaining: Vec<Number>,
}

/// More tokens than the longest answer that can be checked.
const MOST_TOKENS: usize = 2000;

impl Expression {
    /// The numbers used, from left to right.
    pub fn cards(&self) -> &[Number] {
        &self.cards
    }

    pub fn value(&self) -> Number {
        self.evaluate(|_| {}).expect("an expression never divides by zero")
    }

    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        self.evaluate(|step| {
            let mut remaining: Vec<_> =
                step.waiting.iter().chain(step.unused).chain([step.result]).cloned().collect();
            remaining.sort();
            let (left, right, result) = (step.left.clone(), step.right.clone(), step.result.clone());
            steps.push(Step { left, op: step.op, right, result, remaining });
        });
        steps
    }

    /// The value; `None` if it is malformed or divides by zero. Calls `watch` for each step.
    #[inline]
    pub(super) fn evaluate(&self, mut watch: impl FnMut(PendingStep<'_>)) -> Option<Number> {
        let (mut waiting, mut unused) = (NumberList::new(), self.cards.iter());
        for token in &self.tokens {
            let (op, left, right, below) = match (*token, waiting.as_slice()) {
                (Token::Card, _) => {
                    waiting.push(unused.next()?.clone());
                    continue;
                }
                (Token::Op(op), [below @ .., left, right]) => (op, left, right, below),
                (Token::Negate, [below @ .., right]) => (Op::Sub, &Number::ZERO, right, below),
                _ => return None,
            };
            let (result, place) = (left.apply(op, right)?, below.len());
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
        waiting.pop().filter(|_| waiting.is_empty() && unused.len() == 0)
    }

    /// The tree in postfix order: `#` for each card, `~` for a leading minus. Pickles hold this.
    pub fn shape(&self) -> String {
        let mark = |token: &Token| match token {
            Token::Card => '#',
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
            _ => Op::from_symbol(mark).map(Token::Op),
        };
        let expression = shape
            .chars()
            .map(token)
            .collect::<Option<_>>()
            .map(|tokens| Self { tokens, cards: cards.into() });
        expression
            .filter(|expression| {
                expression.tokens.len() <= MOST_TOKENS && expression.evaluate(|_| {}).is_some()
            })
            .ok_or_else(|| invalid!("{} is no expression of these cards", quote(shape)))
    }
}

/// A step as it is being worked out.
pub(super) struct PendingStep<'a> {
    pub left: &'a Number,
    pub op: Op,
    pub right: &'a Number,
    pub result: &'a Number,
    waiting: &'a [Number],
    unused: &'a [Number],
}
