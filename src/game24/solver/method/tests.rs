//! Tests the filters against the unfiltered search, and against hands that are built to have a solution.

use super::*;
use crate::common::index::to_usize;
use crate::common::number::LIMIT;
use crate::common::seed::Draws;
use crate::common::simd::same_at_every_width;
use crate::game24::solver::meet_in_middle::Field;
use crate::game24::solver::solve::sorted;

fn random_rules(draws: &mut Draws) -> BasicRules {
    let operators = ["+-*/", "+-*/", "+-*/", "+-*/", "+-*", "+-/", "+*/", "-*/", "+*", "-/", "+-", "*/"];
    BasicRules {
        fractions: draws.below(3) > 0,
        negatives: draws.below(3) > 0,
        operators: Operators::read(operators[to_usize(draws.below(12))]).unwrap(),
        ..BasicRules::STANDARD
    }
}

fn random_cards(draws: &mut Draws, size: usize, kinds: u64) -> NumberList {
    let kind = draws.below(kinds);
    let mut card = || {
        let [small, other] = [13, 5].map(|bound| i128::from(draws.below(bound)));
        let (top, bottom) = match kind {
            0 => (small + 1, 1),
            1 => (other, 1),
            2 => (small - 6, 1),
            3 => (small - 3, other + 1),
            4 => (draws.below(100).into(), 1),
            5 => (i128::from(LIMIT) - small, 1),
            6 => (i128::from(Field::ALL[0].prime) * (other % 2) + small, 1),
            _ => (draws.below(1 << 30).into(), 1),
        };
        Number::ratio(top, bottom).unwrap()
    };
    sorted(&(0..size).map(|_| card()).collect::<NumberList>())
}

/// The value of a random formula of all the cards, if the rules let one be found soon.
fn random_value(draws: &mut Draws, cards: &[Number], rules: BasicRules) -> Option<Number> {
    let mut values = cards.to_vec();
    for _ in 0..100 {
        let [a, b] = [(); 2].map(|()| to_usize(draws.below(values.len() as u64)));
        let op = Op::ALL[to_usize(draws.below(4))];
        let result = values[a].apply(op, &values[b]).filter(|result| rules.allow(result));
        if let Some(result) = result.filter(|_| a != b && rules.operators.has(op)) {
            values[a] = result;
            values.swap_remove(b);
        }
    }
    values.pop().filter(|_| values.is_empty())
}

/// Runs `find` and verifies its solution. `None` if there is none, or else whether all steps are whole and
/// not negative.
fn checked(cards: &[Number], target: &Number, rules: BasicRules) -> Option<bool> {
    let tree = same_at_every_width(|| find(cards, target, rules, &StopCheck::never())).unwrap()?;
    let expression = tree.to_expression(cards, rules);
    assert_eq!((&expression.value(), &sorted(expression.cards())[..]), (target, cards));
    let steps = expression.steps();
    assert!(
        steps.iter().all(|step| rules.allow(&step.result)
            && matches!(step.op, crate::game24::Operation::Basic(op) if rules.operators.has(op))),
        "{expression}"
    );
    Some(steps.iter().all(|step| rules.plain().allow(&step.result)))
}

#[test]
fn the_filters_find_what_the_bare_search_finds() {
    let (mut draws, stop, mut solved) = (Draws::new(2), StopCheck::never(), 0);
    for size in [2, 3, 4, 5, 5, 5, 6].into_iter().cycle().take(4000) {
        let (cards, rules) = (random_cards(&mut draws, size, 5), random_rules(&mut draws));
        let reach = [1, 30, 3000][to_usize(draws.below(3))];
        let top = draws.below(reach) as i64 - reach as i64 / 8;
        let target = Number::ratio(top.into(), [1, 1, 1, 7][to_usize(draws.below(4))]).unwrap();
        let problem = Problem { cards: &cards, target: &target, rules, stop: &stop };
        let bare = |rules| problem.under(rules).search(LastSteps::ANY).unwrap().is_some();
        let is_plain = checked(&cards, &target, rules);
        assert_eq!(is_plain.is_some(), bare(rules), "{cards:?} {target} {rules:?}");
        // Test the filter directly: in `find`, the brief search runs first and would hide most of its bugs.
        if size > 4 {
            assert_eq!(
                problem.rules.allow(&target) && problem.find_by_residues().unwrap().is_some(),
                bare(rules)
            );
        }
        if is_plain == Some(false) && problem.are_all_whole() {
            assert!(!bare(rules.plain()), "{cards:?} {target} {rules:?}");
        }
        solved += usize::from(is_plain.is_some());
    }
    assert!((800..3200).contains(&solved), "{solved}");
}

#[test]
fn planted_solutions_are_found() {
    let (mut draws, mut planted) = (Draws::new(3), 0);
    for size in [5, 5, 6, 6, 7, 7, 8].into_iter().cycle().take(700) {
        let (cards, rules) = (random_cards(&mut draws, size, 8), random_rules(&mut draws));
        if let Some(target) = &random_value(&mut draws, &cards, rules)
            && target.is_within(LIMIT)
        {
            assert!(checked(&cards, target, rules).is_some(), "{cards:?} {target} {rules:?}");
            planted += 1;
        }
    }
    assert!(planted > 350, "{planted}");
}

#[test]
fn no_solution_is_lost_at_the_limit_of_single_precision() {
    let (mut draws, mut planted) = (Draws::new(4), 0);
    for (size, high) in itertools::iproduct!([5, 6], [30, 100, 254]).cycle().take(30_000) {
        let cards: NumberList = (0..size).map(|_| Number::whole(high - draws.below(24) as i64)).collect();
        let cards = sorted(&cards);
        if let Some(target) = &random_value(&mut draws, &cards, BasicRules::STANDARD)
            && matches!(FloatFilter::new(&cards, target), Some(FloatFilter::Single(_)))
        {
            assert!(checked(&cards, target, BasicRules::STANDARD).is_some(), "{cards:?} {target}");
            planted += 1;
        }
    }
    assert!(planted > 500, "{planted}");
}

#[test]
fn cards_that_can_only_be_multiplied_away_by_a_zero() {
    for hand in [
        &[31, 31, 1009, 7919, 9001][..],
        &[20, 31, 51, 1009, 7919, 9001],
        &[20, 31, 51, 1_000_003, 17_000_023, 290_000_017, 900_000_011],
        &[3, 20, 31, 153, 1_000_003, 17_000_023, 290_000_017, 900_000_011],
    ] {
        let cards: NumberList = hand.iter().copied().map(Number::whole).collect();
        for target in [&cards[hand.len() - 1], &Number::ZERO] {
            assert_eq!(checked(&cards, target, BasicRules::STANDARD), Some(true));
        }
    }
}

#[test]
fn a_hand_that_defeats_every_prime_is_still_solved() {
    let [a, b, c] = Field::ALL.map(|field| i64::from(field.prime));
    let cards = sorted(&[a, b, c, 7, 1000].map(Number::whole));
    assert!(
        checked(&cards, &Number::ratio((a + 7 * b).into(), (c - 1000).into()).unwrap(), BasicRules::STANDARD)
            .is_some()
    );
}
