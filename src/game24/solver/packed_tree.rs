//! A tree of up to eight cards in one machine word.

use super::subsets::Mask;
use crate::common::index::to_usize;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::game24::expression::{Expression, Token};
use crate::game24::operation::Operation;
use crate::game24::rules::BasicRules;

/// The tokens in postfix order, four bits each, with the last token in the lowest bits. A token of 0..=7 is
/// a card's index in the sorted hand, and 8..=11 is an operator. Equal cards may share an index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedTree {
    code: u64,
    bits: u32,
}

impl PackedTree {
    pub fn card(card: Mask) -> Self {
        Self { code: card.trailing_zeros().into(), bits: 4 }
    }

    #[inline]
    pub fn join(self, op: Op, right: Self) -> Self {
        Self {
            code: (self.code << right.bits | right.code) << 4 | (8 + op as u64),
            bits: self.bits + right.bits + 4,
        }
    }

    pub fn card_count(self) -> u32 {
        self.bits / 8 + 1
    }

    /// The expression over the sorted hand, arranged to need few brackets.
    pub fn to_expression(self, sorted: &[Number], rules: BasicRules) -> Expression {
        // Regrouping a+(b-c) as a+b-c creates the step a+b, which a fractional or negative card could make
        // illegal.
        let tidy = self.tidy(sorted.iter().all(|card| rules.allow(card)));
        let mut expression = Expression::default();
        for token in tidy.tokens() {
            if let Some(op) = token.operator() {
                expression.tokens.push(Token::Op(Operation::Basic(op)));
            } else {
                expression.tokens.push(Token::Card);
                expression.cards.push(sorted[token.place()].clone());
            }
        }
        expression
    }

    /// In postfix order. Each is an [`Self::operator`], or else a card with a [`Self::place`].
    #[inline(always)]
    pub fn tokens(self) -> impl Iterator<Item = Self> {
        (0..self.bits / 4).rev().map(move |at| Self { code: self.code >> (4 * at) & 15, bits: 4 })
    }

    /// The operator of the last step, or `None` for a single card.
    #[inline(always)]
    pub fn operator(self) -> Option<Op> {
        operator(self.code)
    }

    /// Whether every step over the sorted hand gives a whole number.
    pub fn has_whole_steps(self, sorted: &[Number]) -> bool {
        fn whole_value(tree: PackedTree, sorted: &[Number]) -> Option<Number> {
            let Some((left, op, right)) = tree.split() else { return Some(sorted[tree.place()].clone()) };
            whole_value(left, sorted)?.apply(op, &whole_value(right, sorted)?).filter(Number::is_whole)
        }
        whole_value(self, sorted).is_some()
    }

    /// The index of this tree's card in the sorted hand. The tree must be a single card.
    pub fn place(self) -> usize {
        to_usize(self.code & 7)
    }

    /// The operands and the operator of the last step, or `None` for a single card.
    pub fn split(self) -> Option<(Self, Op, Self)> {
        let (op, operands) = (operator(self.code)?, self.code >> 4);
        let (mut wanted, mut bits) = (1, 0);
        while wanted > 0 {
            wanted += if operator(operands >> bits).is_some() { 1 } else { -1 };
            bits += 4;
        }
        Some((
            Self { code: operands >> bits, bits: self.bits - 4 - bits },
            op,
            Self { code: operands & ((1 << bits) - 1), bits },
        ))
    }

    /// This tree with each card replaced by `tree_for` of the card's index.
    pub fn substitute(self, tree_for: &mut impl FnMut(usize) -> Self) -> Self {
        match self.split() {
            Some((left, op, right)) => left.substitute(tree_for).join(op, right.substitute(tree_for)),
            None => tree_for(self.place()),
        }
    }

    fn tidy(self, may_regroup: bool) -> Self {
        match self.split() {
            Some((left, op, right)) if self.card_count() > 2 => {
                left.tidy(may_regroup).join_tidily(op, right.tidy(may_regroup), may_regroup)
            }
            _ => self,
        }
    }

    fn join_tidily(self, op: Op, right: Self, may_regroup: bool) -> Self {
        let is_alike = |part: Self| {
            op.commutes()
                && operator(part.code).is_some_and(|last| last.is_multiplicative() == op.is_multiplicative())
        };
        if is_alike(right) && !is_alike(self) {
            return right.join(op, self);
        }
        match (is_alike(right) && may_regroup).then(|| right.split()).flatten() {
            Some((first, inner, second)) => self.join_tidily(op, first, true).join(inner, second),
            None => self.join(op, right),
        }
    }
}

/// The operator in the lowest four bits of `code`, or `None` if they hold a card.
#[inline]
fn operator(code: u64) -> Option<Op> {
    (code & 8 != 0).then(|| Op::ALL[to_usize(code & 3)])
}
