//! Chooses how to find one solution of a sorted hand: which filter to run, and which number type to search
//! in.

use smallvec::SmallVec;

use super::meet_in_middle::{FloatFilter, visit_by_residues};
use super::packed_tree::PackedTree;
use super::search::{EarlyExit, LastSteps, Search, found};
use super::subsets::{Mask, SIZES, Subsets};
use super::value::{Value, Whole, Width, height, with_value};
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::parallel::{StopCheck, Stopped};
use crate::common::prefilter::four_cards::{might_reach, promising_operands};
use crate::game24::rules::{BasicRules, Operators};

type Found = Result<Option<PackedTree>, Stopped>;

/// A solution with as few cards as the rules allow. Steps that are whole and not negative are preferred.
#[inline]
pub fn find(sorted: &[Number], target: &Number, rules: BasicRules, stop: &StopCheck) -> Found {
    if rules.use_all {
        return Problem { cards: sorted, target, rules, stop }.find();
    }
    let problem = Problem { cards: sorted, target, rules: BasicRules { use_all: true, ..rules }, stop };
    for mask in Subsets::of(sorted).usable(false) {
        if let Some(tree) = problem.find_with(mask, &[])? {
            return Ok(Some(tree));
        }
    }
    Ok(None)
}

/// The last steps that a solution might have, or `None` if there is surely no solution. This takes far
/// less time than a search that fails.
#[inline]
pub fn prefilter(cards: &[Number], target: &Number, rules: BasicRules) -> Option<LastSteps> {
    let Some(goal) = target.parts() else { return Some(LastSteps::ANY) };
    if !rules.use_all || cards.len() > 4 || cards.iter().any(|card| card.parts().is_none()) {
        return (height([target]) <= height(cards) * (1.0 + 1e-9)).then_some(LastSteps::ANY);
    }
    let parts: [_; 4] =
        std::array::from_fn(|place| cards.get(place).and_then(Number::parts).unwrap_or_default());
    let are_four_whole = goal.1 == 1 && parts.iter().all(|&(_, bottom)| bottom == 1);
    match are_four_whole.then(|| promising_operands(parts.map(|(top, _)| top), goal.0)).flatten() {
        Some(operands) => (operands != 0).then_some(LastSteps(operands)),
        None => might_reach(&parts[..cards.len()], goal).then_some(LastSteps::ANY),
    }
}

/// The step budget for a direct search of five to eight cards, before a filter takes over. It is a small
/// fraction of the time that the filter takes.
fn brief_steps(cards: usize) -> usize {
    128 << (3 * (cards - 5))
}

/// Sorted cards, all of which must be used.
#[derive(Clone, Copy)]
struct Problem<'a> {
    cards: &'a [Number],
    target: &'a Number,
    rules: BasicRules,
    stop: &'a StopCheck<'a>,
}

impl Problem<'_> {
    #[inline]
    fn find(self) -> Found {
        let Self { cards, target, rules, .. } = self;
        let Some(last_steps) = prefilter(cards, target, rules) else { return Ok(None) };
        let problem = if target.is_negative() { self } else { self.under(rules.for_values_from_zero(cards)) };
        if cards.len() <= 4 { problem.search(last_steps) } else { problem.find_in_large_hand() }
    }

    fn under(self, rules: BasicRules) -> Self {
        Self { rules, ..self }
    }

    fn are_all_whole(self) -> bool {
        self.cards.iter().chain([self.target]).all(|number| number.as_whole().is_some())
    }

    /// The exact search, with no filter.
    fn search(self, last_steps: LastSteps) -> Found {
        let Self { cards, target, rules, stop } = self;
        let (all, width) = (Subsets::of(cards).all, Width::of(cards.iter().chain([target]), rules.fractions));
        // Try whole steps of zero or more first. This pass drops steps that overflow; the general pass
        // cannot overflow.
        if self.are_all_whole() {
            let tree =
                Search::new(cards, rules.plain(), last_steps, stop).first_tree(all, &Whole::new(target))?;
            if tree.is_some() || width == Width::Whole && rules == rules.plain() {
                return Ok(tree);
            }
        }
        with_value!(width, V => Search::new(cards, rules, last_steps, stop).first_tree(all, &V::new(target)))
    }

    fn find_in_large_hand(self) -> Found {
        let Self { cards, target, rules, .. } = self;
        if !rules.allow(target) {
            return Ok(None);
        }
        let allowed = |ops: [Op; 2]| ops.into_iter().find(|&op| rules.operators.has(op));
        if cards[0] == Number::ZERO
            && *target != Number::ZERO
            && !rules.negatives
            && let (Some(add), Some(wipe)) = (allowed([Op::Add, Op::Sub]), allowed([Op::Mul, Op::Div]))
        {
            return self.find_beside_zero(add, wipe);
        }
        // Without fractions six cards make so few values that listing them exactly is quicker.
        if rules.operators == Operators::ALL
            && (rules.fractions || cards.len() == 5)
            && let Some(filter) = FloatFilter::new(cards, target)
        {
            return self.find_by_floats(&filter);
        }
        if self.are_all_whole() && !target.is_negative() {
            let plain = self.under(rules.plain());
            if let Some(tree) = plain.search_briefly() {
                return Ok(Some(tree));
            }
            if rules != plain.rules
                && let Some(tree) = plain.find_by_residues()?
            {
                return Ok(Some(tree));
            }
        } else if let Some(tree) = self.search_briefly() {
            return Ok(Some(tree));
        }
        self.find_by_residues()
    }

    /// A direct search with a step budget. An easy target has so many solutions that this finds one sooner
    /// than a filter could build its lists.
    fn search_briefly(self) -> Option<PackedTree> {
        let Self { cards, target, rules, .. } = self;
        let (all, stop) = (Subsets::of(cards).all, StopCheck::after(brief_steps(cards.len())));
        let width = match Width::of(cards.iter().chain([target]), rules.fractions) {
            _ if !rules.fractions && self.are_all_whole() => Width::Whole,
            Width::BigFraction => return None,
            width => width,
        };
        with_value!(width, V => Search::new(cards, rules, LastSteps::ANY, &stop).first_tree(all, &V::new(target))).ok()?
    }

    /// Solves a hand that holds a zero, when no step may be negative. A zero can only be added, or turn a
    /// product into zero. So the hand makes a positive target exactly when some of its other cards do. The
    /// spare cards are absorbed by `wipe` (* or /), and the resulting zero is attached by `add` (+ or -):
    /// `4*6 + 0*7*9`.
    fn find_beside_zero(self, add: Op, wipe: Op) -> Found {
        let (subsets, mut solution) = (Subsets::of(self.cards), None);
        let zeros = ((1_u16 << self.cards.partition_point(|card| *card == Number::ZERO)) - 1) as Mask;
        let wants_plain = self.rules.fractions && self.are_all_whole();
        // Try subsets of up to five cards first, as they are quick to search. Within either group, try
        // larger subsets first, as they make more values.
        let parts = (1..self.cards.len() as u8)
            .flat_map(|size| subsets.of_size(size))
            .filter(|part| part & zeros == 0);
        let mut parts: SmallVec<[Mask; 32]> = parts.collect();
        parts.sort_by_key(|&part| (SIZES[usize::from(part)] > 5, !SIZES[usize::from(part)]));
        for part in parts {
            let problem = if solution.is_some() { self.under(self.rules.plain()) } else { self };
            let Some(tree) = problem.find_with(part, &[])? else { continue };
            let wiped = (1..self.cards.len()).filter(|place| part >> place & 1 == 0);
            let zero = wiped.fold(PackedTree::card(1), |zero, place| {
                zero.join(if zeros >> place & 1 == 1 { add } else { wipe }, PackedTree::card(1 << place))
            });
            solution = Some(tree.join(add, zero));
            if !wants_plain || tree.has_whole_steps(self.cards) {
                break;
            }
        }
        Ok(solution)
    }

    fn find_by_floats(self, filter: &FloatFilter) -> Found {
        let (mut plain, mut fallback) = (None, None);
        let outcome = filter.visit(&mut |cards, parts| {
            let are_whole = parts.iter().all(|(_, value)| value.is_whole());
            plain = if are_whole { self.under(self.rules.plain()).find_through(cards, parts)? } else { None };
            if plain.is_none() && fallback.is_none() && self.rules.fractions {
                fallback = self.find_through(cards, parts)?;
            }
            if plain.is_some() { Err(EarlyExit::Found) } else { Ok(()) }
        });
        self.stop.tick(1024)?;
        found(outcome).map(|_| plain.or(fallback))
    }

    fn find_by_residues(self) -> Found {
        if *self.target == Number::ZERO { self.find_zero() } else { self.confirm_residues() }
    }

    fn confirm_residues(self) -> Found {
        let mut tree = None;
        let outcome =
            visit_by_residues(self.cards, self.target, self.rules, self.stop, &mut |cards, parts| {
                tree = self.find_through(cards, parts)?;
                if tree.is_some() { Err(EarlyExit::Found) } else { Ok(()) }
            });
        match outcome {
            Ok(false) => self.search(LastSteps::ANY),
            Err(EarlyExit::Stopped) => Err(Stopped),
            Ok(true) | Err(EarlyExit::Found) => Ok(tree),
        }
    }

    /// Solves for the target zero, where the filter misses solutions that multiply by zero. Every solution
    /// has a smallest subexpression that makes zero, and nothing in it is multiplied by zero. So the filter
    /// looks for that subexpression, and the other cards are then solved together with a 0, which is quick.
    fn find_zero(self) -> Found {
        if self.cards.contains(&Number::ZERO) {
            return self.search(LastSteps::ANY);
        }
        let subsets = Subsets::of(self.cards);
        for part in subsets.usable(false) {
            let operands = Operands::new(self.cards, part, &[]);
            let problem = Problem { cards: &operands.numbers, ..self };
            let zero = if problem.cards.len() <= 4 { problem.find()? } else { problem.confirm_residues()? };
            if let Some(zero) = zero
                && let Some(tree) =
                    self.find_with(subsets.all ^ part, &[(&Number::ZERO, operands.expand(zero))])?
            {
                return Ok(Some(tree));
            }
        }
        Ok(None)
    }

    /// A solution in which each of `parts` makes its given value, and those values and `cards` make the
    /// target.
    fn find_through(self, cards: Mask, parts: &[(Mask, Number)]) -> Found {
        let mut made = SmallVec::<[_; 2]>::new();
        for (part, value) in parts {
            let Some(tree) = (Problem { target: value, ..self }).find_with(*part, &[])? else {
                return Ok(None);
            };
            made.push((value, tree));
        }
        self.find_with(cards, &made)
    }

    /// A solution that uses `cards`, and the values in `made`, whose trees use other cards of the hand.
    #[inline]
    fn find_with(self, cards: Mask, made: &[(&Number, PackedTree)]) -> Found {
        let operands = Operands::new(self.cards, cards, made);
        Ok(Problem { cards: &operands.numbers, ..self }.find()?.map(|tree| operands.expand(tree)))
    }
}

/// Sorted numbers, each with the tree that makes it.
#[derive(Default)]
struct Operands {
    numbers: NumberList,
    trees: SmallVec<[PackedTree; 8]>,
}

impl Operands {
    #[inline(always)]
    fn new(sorted: &[Number], cards: Mask, made: &[(&Number, PackedTree)]) -> Self {
        let mut operands = Self::default();
        for place in (0..sorted.len()).filter(|place| cards >> place & 1 == 1) {
            operands.numbers.push(sorted[place].clone());
            operands.trees.push(PackedTree::card(1 << place));
        }
        for &(value, tree) in made {
            let place = operands.numbers.partition_point(|number| number < value);
            operands.numbers.insert(place, value.clone());
            operands.trees.insert(place, tree);
        }
        operands
    }

    /// Turns a tree over these numbers into a tree over the hand's cards, by replacing each number with its
    /// tree.
    fn expand(&self, tree: PackedTree) -> PackedTree {
        // Equal numbers may share an index in `tree`, yet come from different cards. Use each one's tree
        // once.
        let mut used = 0_u32;
        tree.substitute(&mut |place: usize| {
            let first =
                self.numbers.iter().position(|number| *number == self.numbers[place]).unwrap_or(place);
            let unused = first + (used >> first).trailing_ones() as usize;
            used |= 1 << unused;
            self.trees[unused]
        })
    }
}

#[cfg(test)]
mod tests;
