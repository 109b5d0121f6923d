//! What a solution may do.

use std::fmt;

use itertools::Itertools;

use super::operation::Operation;
use crate::common::error::{Result, invalid};
use crate::common::notation::Faces;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::text::{choose, folded, is_delimiter, quote};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    pub use_all: bool,
    /// Whether the result of a step may be a fraction. A card always may.
    pub fractions: bool,
    /// Whether the result of a step may be negative. A card always may.
    pub negatives: bool,
    pub operators: Operators,
    pub faces: Faces,
    pub wider: Wider,
}

/// The switches that take a game beyond the four operations on cards in any order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wider {
    pub powers: bool,
    pub factorials: bool,
    pub roots: bool,
    /// Whether cards of 0 to 9 may stand side by side as one number.
    pub joined: bool,
    /// Whether the cards must stand from left to right as they were given.
    pub ordered: bool,
}

impl Wider {
    pub const NONE: Self =
        Self { powers: false, factorials: false, roots: false, joined: false, ordered: false };

    fn names(self) -> impl Iterator<Item = &'static str> {
        let Self { powers, factorials, roots, joined, ordered } = self;
        [
            ("powers", powers),
            ("factorials", factorials),
            ("roots", roots),
            ("joined", joined),
            ("ordered", ordered),
        ]
        .into_iter()
        .filter_map(|(name, is_on)| is_on.then_some(name))
    }
}

impl Rules {
    pub const STANDARD: Self = Self {
        use_all: true,
        fractions: true,
        negatives: true,
        operators: Operators::ALL,
        faces: Faces::ElevenToThirteen,
        wider: Wider::NONE,
    };
    /// For reading a formula whose rules are not known.
    pub(super) const EVERY_OPERATION: Self = Self {
        wider: Wider { powers: true, factorials: true, roots: true, ..Wider::NONE },
        ..Self::STANDARD
    };
    pub const TV_COUNTDOWN: Self =
        Self { use_all: false, fractions: false, negatives: false, ..Self::STANDARD };

    pub fn named(name: &str) -> Result<Self> {
        if name.trim().eq_ignore_ascii_case("countdown") {
            return Err(invalid!(
                "{} names two games: 'standard' is the Countdown task that language models are trained on (all \
                 numbers used, fractions allowed), and 'tv_countdown' is the television game (any of the \
                 numbers, no fractions or negatives)"
                    | "{} 可以指两种玩法：'standard' 每个数都要用，可以有分数；'tv_countdown' 不必全用，不能有分数和负数",
                quote(name)
            ));
        }
        choose("rules", name, &[("standard", Self::STANDARD), ("tv_countdown", Self::TV_COUNTDOWN)])
            .map_err(|_| {
                let wider = "powers,factorials,roots,joined,ordered";
                invalid!(
                    "rules cannot be {}: choose from 'standard', 'tv_countdown'. Wider rules are Rules(powers=True) \
                     and the like, or --rules {wider}"
                        | "rules 不能是 {}：可以选 'standard'、'tv_countdown'，或者扩展规则 {wider}",
                    quote(name)
                )
            })
    }

    /// These rules for the solver of the four operations, or `None` if any wider switch is on.
    #[inline]
    pub(super) fn basic(self) -> Option<BasicRules> {
        let Self { use_all, fractions, negatives, operators, wider, .. } = self;
        (wider == Wider::NONE).then_some(BasicRules { use_all, fractions, negatives, operators })
    }

    /// As [`Self::basic`], for a `question` that has no answer under the wider rules.
    pub(super) fn basic_for(self, question: &str) -> Result<BasicRules> {
        self.basic().ok_or_else(|| {
            let names = self.wider.names().map(|name| format!("{name}=True")).join(", ");
            invalid!(
                "{question} rests on + - * / with the cards in any order, and cannot take {names}"
                    | "{question} 只适用于加减乘除，不能和 {names} 一起用"
            )
        })
    }

    /// Whether a step may come to `value`.
    pub(super) fn allow(self, value: &Number) -> bool {
        (self.negatives || !value.is_negative()) && (self.fractions || value.is_whole())
    }

    pub(super) fn has(self, operation: Operation) -> bool {
        match operation {
            Operation::Basic(op) => self.operators.has(op),
            Operation::Power => self.wider.powers,
            Operation::Factorial => self.wider.factorials,
            Operation::Root => self.wider.roots,
        }
    }
}

/// Rules with no wider switch. The `solver` takes only these, as its filters and bounds assume + - * /.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BasicRules {
    pub use_all: bool,
    pub fractions: bool,
    pub negatives: bool,
    pub operators: Operators,
}

impl BasicRules {
    pub const STANDARD: Self =
        Self { use_all: true, fractions: true, negatives: true, operators: Operators::ALL };

    /// Whether a step may come to `value`.
    pub(super) fn allow(self, value: &Number) -> bool {
        (self.negatives || !value.is_negative()) && (self.fractions || value.is_whole())
    }

    /// These rules with whole steps of zero or more.
    pub(super) fn plain(self) -> Self {
        Self { fractions: false, negatives: false, ..self }
    }

    /// Rules that reach the same values of zero or more, and forbid negative steps if that loses none.
    ///
    /// With no negative card, and `+` allowed wherever `-` is, every step can be replaced by its absolute
    /// value: `(1-4)*(1-9)` becomes `(4-1)*(9-1)`. That about halves a search.
    pub(super) fn for_values_from_zero(self, cards: &[Number]) -> Self {
        let can_flip = self.operators.has(Op::Add) || !self.operators.has(Op::Sub);
        Self { negatives: self.negatives && (!can_flip || cards.iter().any(Number::is_negative)), ..self }
    }
}

/// A set of at least one operator.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operators(u8);

impl Operators {
    pub const ALL: Self = Self(0b1111);

    #[inline(always)]
    pub const fn has(self, op: Op) -> bool {
        self.0 >> op as u8 & 1 == 1
    }

    pub fn read(typed: &str) -> Result<Self> {
        let refusal = || {
            invalid!(
                "operators cannot be {}: give one or more of + - * /, each once"
                    | "operators 不能是 {}：请从 + - * / 中选，每个只写一次",
                quote(typed)
            )
        };
        let mut chosen = Self(0);
        for symbol in folded(typed).chars().filter(|&symbol| !symbol.is_whitespace() && !is_delimiter(symbol))
        {
            let op = Op::from_symbol(if matches!(symbol, 'x' | 'X') { '*' } else { symbol });
            chosen.0 |= 1 << op.filter(|&op| !chosen.has(op)).ok_or_else(refusal)? as u8;
        }
        if chosen.0 == 0 { Err(refusal()) } else { Ok(chosen) }
    }
}

impl fmt::Display for Operators {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Op::ALL.into_iter().filter(|&op| self.has(op)).try_for_each(|op| op.symbol().fmt(out))
    }
}
