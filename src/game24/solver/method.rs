//! Chooses how to find one solution of a sorted hand: which filter to run, and in which numbers to search.

use smallvec::SmallVec;

use super::meet_in_middle::MeetInMiddle;
use super::packed_tree::PackedTree;
use super::search::{EarlyExit, LastSteps, Search, found};
use super::subsets::{Mask, Subsets};
use super::value::{Value, Whole, Width, height, with_value};
use crate::common::notation::Numbers;
use crate::common::number::Number;
use crate::common::parallel::{StopCheck, Stopped};
use crate::common::prefilter::four_cards::{might_reach, promising_operands};
use crate::game24::rules::{Operators, Rules};

type Found = Result<Option<PackedTree>, Stopped>;

#[inline]
pub fn find(sorted: &[Number], target: &Number, rules: Rules, stop: &StopCheck) -> Found {
    if rules.use_all {
        return find_using_all(sorted, target, rules, stop);
    }
    let rules = Rules { use_all: true, ..rules };
    for mask in Subsets::of(sorted).usable(false) {
        let mut operands = Operands::default();
        operands.add_cards(sorted, mask);
        if let Some(tree) = operands.find(target, rules, stop)? {
            return Ok(Some(tree));
        }
    }
    Ok(None)
}

/// The last steps that a solution might have, or `None` if there is surely no solution. This takes far
/// less time than a search that fails.
#[inline]
pub fn prefilter(cards: &[Number], target: &Number, rules: Rules) -> Option<LastSteps> {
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

/// Whether a search that fails runs to its end on big integers, a hundred times slower than usual.
pub fn needs_big_integers(sorted: &[Number], target: &Number, rules: Rules) -> bool {
    let is_filtered = sorted.len() <= 4 || MeetInMiddle::new(sorted, target).is_some();
    !is_filtered && Width::of(sorted.iter().chain([target]), rules.fractions) == Width::BigFraction
}

#[inline]
fn find_using_all(sorted: &[Number], target: &Number, rules: Rules, stop: &StopCheck) -> Found {
    prefilter(sorted, target, rules)
        .map_or(Ok(None), |last_steps| search(sorted, target, rules, last_steps, stop))
}

fn search(
    sorted: &[Number],
    target: &Number,
    rules: Rules,
    last_steps: LastSteps,
    stop: &StopCheck,
) -> Found {
    let rules = if target.is_negative() { rules } else { rules.for_values_from_zero(sorted) };
    if let Some(filter) = MeetInMiddle::new(sorted, target).filter(|_| rules.operators == Operators::ALL) {
        return find_by_meeting(&filter, sorted, target, rules, stop);
    }
    let (all, width) = (Subsets::of(sorted).all, Width::of(sorted.iter().chain([target]), rules.fractions));
    // Whole steps of zero or more are tried first, as `solve` promises. That search may miss a solution by
    // overflow, which the one after it cannot.
    if sorted.iter().chain([target]).all(|number| number.as_whole().is_some()) {
        let tree =
            Search::new(sorted, rules.plain(), last_steps, stop).first_tree(all, &Whole::new(target))?;
        if tree.is_some() || width == Width::Whole && rules == rules.plain() {
            return Ok(tree);
        }
    }
    with_value!(width, V => Search::new(sorted, rules, last_steps, stop).first_tree(all, &V::new(target)))
}

/// Splits the hand where the filter says that a part of it makes a value which the rest can use.
fn find_by_meeting(
    filter: &MeetInMiddle,
    sorted: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Found {
    let through = |part: Mask, value: &Number, rules: Rules| -> Found {
        let (mut inner, mut outer) = (Operands::default(), Operands::default());
        inner.add_cards(sorted, part);
        let Some(made) = inner.find(value, rules, stop)? else { return Ok(None) };
        let below = ((1 << sorted.partition_point(|card| card < value)) - 1) as Mask;
        outer.add_cards(sorted, !part & below);
        outer.add(value, made);
        outer.add_cards(sorted, !part & !below);
        outer.find(target, rules, stop)
    };
    let (mut plain, mut other) = (None, None);
    let outcome = filter.each(&mut |part, value| {
        plain = if value.is_whole() { through(part, &value, rules.plain())? } else { None };
        if plain.is_none() && other.is_none() && rules.fractions {
            other = through(part, &value, rules)?;
        }
        if plain.is_some() { Err(EarlyExit::Found) } else { Ok(()) }
    });
    stop.tick(1024)?;
    found(outcome).map(|_| plain.or(other))
}

/// Numbers in order, each with the tree that makes it.
#[derive(Default)]
struct Operands {
    numbers: Numbers,
    trees: SmallVec<[PackedTree; 8]>,
}

impl Operands {
    #[inline]
    fn add(&mut self, number: &Number, tree: PackedTree) {
        self.numbers.push(number.clone());
        self.trees.push(tree);
    }

    #[inline]
    fn add_cards(&mut self, sorted: &[Number], mask: Mask) {
        for place in (0..sorted.len()).filter(|place| mask >> place & 1 == 1) {
            self.add(&sorted[place], PackedTree::card(1 << place));
        }
    }

    fn find(&self, target: &Number, rules: Rules, stop: &StopCheck) -> Found {
        // A packed tree does not tell equal numbers apart, but their trees may differ: each is used once.
        let mut used = 0_u32;
        let mut tree_for = |place: usize| {
            let first =
                self.numbers.iter().position(|number| *number == self.numbers[place]).unwrap_or(place);
            let unused = first + (used >> first).trailing_ones() as usize;
            used |= 1 << unused;
            self.trees[unused]
        };
        Ok(find_using_all(&self.numbers, target, rules, stop)?.map(|tree| tree.substitute(&mut tree_for)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::seed::Draws;
    use crate::common::simd::same_at_every_width;
    use crate::game24::solver::solve::sorted;
    use crate::game24::solver::value::SmallFraction;

    #[test]
    fn cards_that_can_only_be_multiplied_away_by_a_zero() {
        for hand in [
            &[31, 31, 1009, 7919, 9001][..],
            &[31, 31, 809, 1009, 7919, 9001],
            &[20, 31, 51, 1009, 7919, 9001],
        ] {
            let (cards, target): (Numbers, _) =
                (hand.iter().copied().map(Number::whole).collect(), Number::whole(9001));
            assert!(find(&cards, &target, Rules::STANDARD, &StopCheck::never()).unwrap().is_some());
        }
    }

    #[test]
    fn the_filters_find_what_the_bare_search_finds() {
        let (mut draws, stop, mut solved) = (Draws::new(2), StopCheck::never(), 0);
        for (size, highest) in itertools::iproduct!(2..=6, [3, 7, 13, 100]).cycle().take(6000) {
            let cards = sorted(
                &(0..size).map(|_| Number::whole(draws.below(highest + 1) as i64)).collect::<Numbers>(),
            );
            let target =
                Number::ratio(draws.below(40 * highest).into(), [1, 1, 1, 7][draws.below(4) as usize])
                    .unwrap();
            for rules in [Rules::STANDARD, Rules::STANDARD.plain()] {
                let bare = Search::new(&cards, rules, LastSteps::ANY, &stop)
                    .first_tree(Subsets::of(&cards).all, &SmallFraction::new(&target))
                    .unwrap();
                let tree = same_at_every_width(|| find(&cards, &target, rules, &stop)).unwrap();
                let expression = tree.map(|tree| tree.to_expression(&cards, rules));
                let made = expression.map(|expression| (expression.value(), sorted(expression.cards())));
                assert_eq!(made, bare.map(|_| (target.clone(), cards.clone())));
                solved += usize::from(bare.is_some());
            }
        }
        assert!((1000..10_000).contains(&solved));
    }
}
