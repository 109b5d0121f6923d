//! Picks the quickest way to the first solution of a sorted hand.

use smallvec::SmallVec;

use super::rules::{Operators, Rules};
use super::search::meeting::Meetings;
use super::search::sketch::Sketch;
use super::search::subsets::{Mask, Subsets};
use super::search::value::{Value, Whole, Width, height, with_value};
use super::search::{Halt, LastSteps, Search, found};
use crate::common::notation::Numbers;
use crate::common::number::Number;
use crate::common::sieve::{might_reach, promising_operands};
use crate::common::work::{Pulse, Stopped};

type Found = Result<Option<Sketch>, Stopped>;

#[inline]
pub fn find(sorted: &[Number], target: &Number, rules: Rules, pulse: &Pulse) -> Found {
    if rules.use_all {
        return find_using_all(sorted, target, rules, pulse);
    }
    let mut masks = Subsets::of(sorted).usable(false);
    masks
        .find_map(|mask| {
            find_among(pieces(sorted, mask), target, Rules { use_all: true, ..rules }, pulse).transpose()
        })
        .transpose()
}

/// What a look at the hand rules out, far more cheaply than a search that fails. `None` is everything.
#[inline]
pub fn first_look(cards: &[Number], target: &Number, rules: Rules) -> Option<LastSteps> {
    if let (true, [a, b, c, d]) = (rules.use_all, cards)
        && let (Some(a), Some(b), Some(c), Some(d), Some(target)) =
            (a.parts(), b.parts(), c.parts(), d.parts(), target.parts())
    {
        let is_whole = a.1 | b.1 | c.1 | d.1 | target.1 == 1;
        return match is_whole.then(|| promising_operands([a.0, b.0, c.0, d.0], target.0)).flatten() {
            Some(operands) => (operands != 0).then_some(LastSteps(operands)),
            None => might_reach([a, b, c, d, target]).then_some(LastSteps::ANY),
        };
    }
    (target.parts().is_none() || height([target]) <= height(cards) * (1.0 + 1e-9)).then_some(LastSteps::ANY)
}

/// Whether a search that fails runs to its end on big integers, a hundred times slower than usual.
pub fn needs_big_integers(sorted: &[Number], target: &Number, rules: Rules) -> bool {
    let is_filtered = sorted.len() <= 4 || Meetings::new(sorted, target).is_some();
    !is_filtered && Width::of(sorted.iter().chain([target]), rules.fractions) == Width::Wide
}

#[inline]
fn find_using_all(sorted: &[Number], target: &Number, rules: Rules, pulse: &Pulse) -> Found {
    first_look(sorted, target, rules)
        .map_or(Ok(None), |last_steps| search(sorted, target, rules, last_steps, pulse))
}

fn search(sorted: &[Number], target: &Number, rules: Rules, last_steps: LastSteps, pulse: &Pulse) -> Found {
    let rules = if target.is_negative() { rules } else { rules.for_values_from_zero(sorted) };
    if let Some(meetings) = Meetings::new(sorted, target).filter(|_| rules.operators == Operators::ALL)
        && let Some(answer) = find_by_meeting(&meetings, sorted, target, rules, pulse)?
    {
        return Ok(answer);
    }
    let (all, width) = (Subsets::of(sorted).all, Width::of(sorted.iter().chain([target]), rules.fractions));
    // Whole steps are tried first, being both nicer and faster. That pass may miss a solution by
    // overflow, as the full one cannot.
    if sorted.iter().chain([target]).all(|number| number.as_whole().is_some()) {
        let sketch =
            Search::new(sorted, rules.plain(), last_steps, pulse).sketch(all, &Whole::new(target))?;
        if sketch.is_some() || width == Width::Whole && rules == rules.plain() {
            return Ok(sketch);
        }
    }
    with_value!(width, V => Search::new(sorted, rules, last_steps, pulse).sketch(all, &V::new(target)))
}

/// Splits the hand where the filter says that a part of it makes a value which the rest can use.
/// The outer `None` means that the filter could not settle it.
fn find_by_meeting(
    meetings: &Meetings,
    sorted: &[Number],
    target: &Number,
    rules: Rules,
    pulse: &Pulse,
) -> Result<Option<Option<Sketch>>, Stopped> {
    let through = |part: Mask, value: &Number, rules: Rules| -> Found {
        let Some(made) = find_among(pieces(sorted, part), value, rules, pulse)? else { return Ok(None) };
        let mut rest = pieces(sorted, !part);
        rest.insert(rest.partition_point(|(card, _)| card < value), (value.clone(), made));
        find_among(rest, target, rules, pulse)
    };
    let (mut plain, mut other) = (None, None);
    let is_settled = meetings.each(&mut |part, value| {
        plain = if value.is_whole() { through(part, &value, rules.plain())? } else { None };
        if plain.is_none() && other.is_none() && rules.fractions {
            other = through(part, &value, rules)?;
        }
        if plain.is_some() { Err(Halt::Found) } else { Ok(()) }
    });
    pulse.beat(1024)?;
    Ok(is_settled.or_else(|halt| found(Err(halt)))?.then_some(plain.or(other)))
}

/// Numbers in order, each with the tree that makes it.
type Pieces = SmallVec<[(Number, Sketch); 4]>;

fn pieces(sorted: &[Number], mask: Mask) -> Pieces {
    (0..sorted.len())
        .filter(|place| mask >> place & 1 == 1)
        .map(|place| (sorted[place].clone(), Sketch::card(1 << place)))
        .collect()
}

fn find_among(pieces: Pieces, target: &Number, rules: Rules, pulse: &Pulse) -> Found {
    let numbers: Numbers = pieces.iter().map(|(number, _)| number.clone()).collect();
    // A sketch does not tell equal numbers apart, but their trees may differ: each is used once.
    let mut used = 0_u32;
    let mut tree_for = |place: usize| {
        let first = numbers.partition_point(|number| *number < numbers[place]);
        let unused = first + (used >> first).trailing_ones() as usize;
        used |= 1 << unused;
        pieces[unused].1
    };
    Ok(find_using_all(&numbers, target, rules, pulse)?.map(|sketch| sketch.substitute(&mut tree_for)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::lanes::same_at_every_width;
    use crate::common::seed::Draws;
    use crate::game24::search::value::Narrow;
    use crate::game24::solve::sorted;

    #[test]
    fn the_filters_find_what_the_bare_search_finds() {
        let (mut draws, pulse, mut solved) = (Draws::new(2), Pulse::unstoppable(), 0);
        for (size, highest) in itertools::iproduct!(4..=6, [3, 7, 13, 100]).cycle().take(3000) {
            let cards = sorted(
                &(0..size).map(|_| Number::whole(draws.below(highest + 1) as i64)).collect::<Numbers>(),
            );
            let target =
                Number::ratio(draws.below(40 * highest).into(), [1, 1, 1, 7][draws.below(4) as usize])
                    .unwrap();
            for rules in [Rules::STANDARD, Rules::STANDARD.plain()] {
                let bare = Search::new(&cards, rules, LastSteps::ANY, &pulse)
                    .sketch(Subsets::of(&cards).all, &Narrow::new(&target))
                    .unwrap();
                let sketch = same_at_every_width(|| find(&cards, &target, rules, &pulse)).unwrap();
                let expression = sketch.map(|sketch| sketch.to_expression(&cards, rules));
                let made = expression.map(|expression| (expression.value(), sorted(expression.cards())));
                assert_eq!(made, bare.map(|_| (target.clone(), cards.clone())));
                solved += usize::from(bare.is_some());
            }
        }
        assert!((1000..5000).contains(&solved));
    }
}
