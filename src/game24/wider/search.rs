//! The search over the groups of a hand.
//!
//! The values of a small group of cards are listed. For a larger group the last step is undone from the
//! target: to make 24 as `x ^ 2` or as `x!`, the other cards must make a root of 24, or 4.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::ratio::{Needed, Ratio};
use crate::common::number::LIMIT;
use crate::common::operator::Op;
use crate::common::parallel::{StopCheck, Stopped};
use crate::common::unique_list::UniqueList;
use crate::game24::expression::{Expression, Token};
use crate::game24::limits::MOST_WIDER_CARDS;
use crate::game24::operation::Operation;
use crate::game24::rules::Rules;

/// Some of the cards: bit `i` stands for card `i`.
pub type Group = usize;
const GROUPS: usize = 1 << MOST_WIDER_CARDS;
/// Listing the values of three cards costs about as much as looking for this many of them one by one.
const ASKS_BEFORE_LISTING: u8 = 24;

/// Is given each value in turn, and breaks when it has seen enough.
pub type Visitor<'a> = &'a mut dyn FnMut(Ratio) -> ControlFlow<()>;

/// An operation of two operands, and whether the operand from the smaller group is its left one.
type Placing = (Operation, bool);

/// How a group makes a value, short of the factorials and roots that are then taken of it.
enum Core {
    /// One card, or several joined.
    Cards(SmallVec<[Ratio; MOST_WIDER_CARDS]>),
    Step((Group, Ratio), Operation, (Group, Ratio)),
}

/// The factorials and roots that turn a value into the target, the last of them first.
type Closing = SmallVec<[Operation; 16]>;

pub struct Search<'a> {
    cards: &'a [Ratio],
    rules: Rules,
    /// The greatest numerator that a step may have. Below the usual limit it only serves to find a neater solution.
    pub greatest: i64,
    stop: &'a StopCheck<'a>,
    placings: SmallVec<[Placing; 10]>,
    transforms: SmallVec<[Operation; 2]>,
    lists: [OnceCell<UniqueList<Ratio>>; GROUPS],
    asks: [Cell<u8>; GROUPS],
}

impl<'a> Search<'a> {
    /// Unless the rules fix their order, the cards must be sorted.
    pub fn new(cards: &'a [Ratio], rules: Rules, stop: &'a StopCheck<'a>) -> Self {
        let (mut placings, mut transforms) = (SmallVec::new(), SmallVec::new());
        for op in Operation::ALL.into_iter().filter(|&op| rules.has(op)) {
            match op {
                Operation::Factorial | Operation::Root => transforms.push(op),
                Operation::Basic(Op::Add | Op::Mul) if !rules.wider.ordered => placings.push((op, true)),
                _ => placings.extend([(op, true), (op, false)]),
            }
        }
        Self {
            cards,
            rules,
            greatest: LIMIT,
            stop,
            placings,
            transforms,
            lists: Default::default(),
            asks: Default::default(),
        }
    }

    /// The groups that an answer may use, the smallest first.
    pub fn groups(&self) -> SmallVec<[Group; GROUPS]> {
        let all = (1 << self.cards.len()) - 1;
        let mut groups: SmallVec<[Group; GROUPS]> =
            (if self.rules.use_all { all } else { 1 }..=all).collect();
        groups.sort_by_key(|group| group.count_ones());
        groups
    }

    fn cards_of(&self, group: Group) -> impl Iterator<Item = Ratio> {
        self.cards.iter().enumerate().filter(move |(at, _)| group >> at & 1 == 1).map(|(_, &card)| card)
    }

    fn allows(&self, value: Ratio) -> bool {
        (self.rules.negatives || value.top >= 0)
            && (self.rules.fractions || value.bottom == 1)
            && value.top <= self.greatest
    }

    /// Each way to cut a group in two, by its smaller part. If the order is fixed, also whether that part is
    /// the left one.
    fn splits(&self, group: Group) -> impl Iterator<Item = (Group, Option<bool>)> {
        // Under a fixed order the last card comes first, which gives `1+2+3` and not `1+(2+3)`.
        let (first, stride) = if self.rules.wider.ordered { (group, 1) } else { (0, group) };
        let parts =
            std::iter::successors(Some(first), move |&part: &Group| Some(part.wrapping_sub(stride) & group));
        parts.skip(1).take_while(move |&part| part != 0 && part != group).filter_map(move |part| {
            let rest = group ^ part;
            if (part.count_ones(), part.trailing_zeros()) > (rest.count_ones(), rest.trailing_zeros()) {
                return None;
            }
            if self.rules.wider.ordered {
                let is_before = |first: Group, second: Group| first.ilog2() < second.trailing_zeros();
                return (is_before(part, rest) || is_before(rest, part)).then_some((part, Some(part < rest)));
            }
            // Skip a split that only swaps equal cards: one whose part has a card, and not the equal one before it.
            let repeats =
                |at: usize| (part & rest << 1) >> at & 1 == 1 && self.cards[at] == self.cards[at - 1];
            (!(1..self.cards.len()).any(repeats)).then_some((part, None))
        })
    }

    fn placings(&self, side: Option<bool>) -> impl Iterator<Item = Placing> {
        self.placings.iter().copied().filter(move |&(_, is_left)| side.is_none_or(|side| side == is_left))
    }

    /// The group's card, or each number that its cards can be joined into.
    fn numbers(&self, group: Group) -> SmallVec<[Ratio; 2]> {
        let size = group.count_ones() as usize;
        if size == 1 {
            return self.cards_of(group).collect();
        }
        if !self.joins(group) {
            return SmallVec::new();
        }
        let orders = self.cards_of(group).permutations(size).take(if self.rules.wider.ordered {
            1
        } else {
            usize::MAX
        });
        let join =
            |digits: Vec<Ratio>| Ratio::whole(digits.iter().fold(0, |number, digit| 10 * number + digit.top));
        orders.filter(|digits| digits[0].top != 0).map(join).collect()
    }

    fn joins(&self, group: Group) -> bool {
        self.rules.wider.joined
            && self.cards_of(group).all(|card| card.bottom == 1 && (0..10).contains(&card.top))
    }

    /// The cards in the order in which they spell `value`, if they do.
    fn spelling(&self, group: Group, value: Ratio) -> Option<SmallVec<[Ratio; MOST_WIDER_CARDS]>> {
        let size = group.count_ones();
        if size == 1 {
            return self.cards_of(group).eq([value]).then(|| smallvec![value]);
        }
        if !(self.joins(group) && value.bottom == 1 && value.top.checked_ilog10() == Some(size - 1)) {
            return None;
        }
        let digits = (0..size).rev().map(|place| Ratio::whole(value.top / 10_i64.pow(place) % 10));
        let mut compared: SmallVec<[_; MOST_WIDER_CARDS]> = digits.clone().collect();
        if !self.rules.wider.ordered {
            compared.sort_unstable_by_key(|digit| digit.top);
        }
        self.cards_of(group).eq(compared).then(|| digits.collect())
    }

    /// Visits every value of the group, some of them several times. Says whether the visitor broke off.
    pub fn each_value(&self, group: Group, visit: Visitor) -> Result<bool, Stopped> {
        if self.numbers(group).into_iter().any(|number| self.with_transforms(number, visit).is_break()) {
            return Ok(true);
        }
        for (part, side) in self.splits(group) {
            let (smaller, larger) = (self.list(part)?.items(), self.list(group ^ part)?.items());
            for &other in larger {
                self.stop.tick(smaller.len())?;
                for (op, is_left) in self.placings(side) {
                    for &known in smaller {
                        let value = if is_left { known.combine(op, other) } else { other.combine(op, known) };
                        if value.is_some_and(|value| {
                            self.allows(value) && self.with_transforms(value, visit).is_break()
                        }) {
                            return Ok(true);
                        }
                    }
                }
            }
        }
        Ok(false)
    }

    /// Visits a value, and all that factorials and roots make of it.
    fn with_transforms(&self, value: Ratio, visit: Visitor) -> ControlFlow<()> {
        visit(value)?;
        for &op in &self.transforms {
            if let Some(next) = value.transform(op).filter(|&next| next != value && self.allows(next)) {
                self.with_transforms(next, visit)?;
            }
        }
        Continue(())
    }

    #[inline]
    fn list(&self, group: Group) -> Result<&UniqueList<Ratio>, Stopped> {
        if let Some(list) = self.lists[group].get() {
            return Ok(list);
        }
        let mut list = UniqueList::with_capacity(if group.is_power_of_two() { 3 } else { 14 });
        self.each_value(group, &mut |value| {
            list.insert(value);
            Continue(())
        })?;
        Ok(self.lists[group].get_or_init(|| list))
    }

    #[inline]
    pub fn makes(&self, group: Group, value: Ratio) -> Result<bool, Stopped> {
        let (size, asks) = (group.count_ones(), &self.asks[group]);
        if size <= 2 || size == 3 && asks.get() == ASKS_BEFORE_LISTING {
            return Ok(self.list(group)?.contains(&value));
        }
        asks.set(asks.get().saturating_add(1));
        Ok(self.way(group, value)?.is_some())
    }

    /// One way to make `target`, with as few closing factorials and roots as can be.
    fn way(&self, group: Group, target: Ratio) -> Result<Option<(Core, Closing)>, Stopped> {
        let (mut origins, mut next): (SmallVec<[(Ratio, Closing); 4]>, _) =
            (smallvec![(target, SmallVec::new())], 0);
        while let Some((value, closing)) = origins.get(next).cloned() {
            if let Some(cards) = self.spelling(group, value) {
                return Ok(Some((Core::Cards(cards), closing)));
            }
            next += 1;
            if !self.allows(value) {
                continue;
            }
            if let Some(step) = self.last_step(group, value)? {
                return Ok(Some((step, closing)));
            }
            for &op in &self.transforms {
                origins.extend(
                    value.before(op).map(|before| (before, closing.iter().copied().chain([op]).collect())),
                );
            }
        }
        Ok(None)
    }

    fn last_step(&self, group: Group, target: Ratio) -> Result<Option<Core>, Stopped> {
        for (part, side) in self.splits(group) {
            let rest = group ^ part;
            for &known in self.list(part)?.items() {
                self.stop.tick(self.placings.len())?;
                for (op, is_left) in self.placings(side) {
                    if let Some(other) = self.other_operand(rest, target, known, (op, is_left))? {
                        let (known, other) = ((part, known), (rest, other));
                        return Ok(Some(if is_left {
                            Core::Step(known, op, other)
                        } else {
                            Core::Step(other, op, known)
                        }));
                    }
                }
            }
        }
        Ok(None)
    }

    /// A value of `group` that makes `target` together with `known`.
    #[inline(always)]
    fn other_operand(
        &self,
        group: Group,
        target: Ratio,
        known: Ratio,
        (op, is_left): Placing,
    ) -> Result<Option<Ratio>, Stopped> {
        let mut found = None;
        match target.undo(op, known, is_left) {
            Needed::OneOf(values) => {
                for value in values.into_iter().flatten() {
                    if self.makes(group, value)? {
                        return Ok(Some(value));
                    }
                }
            }
            Needed::Many => {
                self.each_value(group, &mut |value| {
                    let result = if is_left { known.combine(op, value) } else { value.combine(op, known) };
                    found = Some(value).filter(|_| result == Some(target));
                    if found.is_some() { Break(()) } else { Continue(()) }
                })?;
            }
        }
        Ok(found)
    }

    /// An expression of the whole group for `value`, if there is one.
    pub fn expression(&self, group: Group, value: Ratio) -> Result<Option<Expression>, Stopped> {
        let Some((core, closing)) = self.way(group, value)? else { return Ok(None) };
        let mut expression = Expression::default();
        match core {
            Core::Cards(cards) => {
                expression.tokens.extend([Token::Card].into_iter().pad_using(cards.len(), |_| Token::Digit));
                expression.cards.extend(cards.into_iter().map(Ratio::to_number));
            }
            Core::Step(left, op, right) => {
                // `(a+b)*c` reads better than `c*(a+b)`.
                let turns = matches!(op, Operation::Basic(op) if op.commutes())
                    && !self.rules.wider.ordered
                    && left.0.count_ones() < right.0.count_ones();
                for (group, value) in if turns { [right, left] } else { [left, right] } {
                    let part = self.expression(group, value)?.expect("each operand was found before");
                    expression.tokens.extend(part.tokens);
                    expression.cards.extend(part.cards);
                }
                expression.tokens.push(Token::Op(op));
            }
        }
        expression.tokens.extend(closing.into_iter().rev().map(Token::Op));
        Ok(Some(expression))
    }
}
