//! Counts every deal against up to three unknown hands, without listing them.
//!
//! An opponent's hand matters only by its class: below, level with or above ours, special or not,
//! beaten by the special hand or not. The showdown judges one score from each class, and
//! [`disjoint`] counts the deals that give those classes.

use std::cell::LazyCell;

use itertools::Itertools;

use super::disjoint::{self, Family};
use super::{Outcomes, Seating};
use crate::zhajinhua::ranking::{Score, Scores};
use crate::zhajinhua::showdown::winner_counts;

pub fn outcomes(seating: &Seating, ours: Score) -> Outcomes {
    let Seating { ranking, unseen, opponents, .. } = *seating;
    let mut cuts = vec![1, ours, ours + 1, Score::MAX];
    if ranking.special.start < ranking.special.end {
        cuts.extend(
            [ranking.special, ranking.beaten]
                .iter()
                .flat_map(|scores| [scores.start.max(1), scores.end.max(1)]),
        );
    }
    let classes = cuts.into_iter().sorted().dedup().tuple_windows().map(|(start, end)| Scores { start, end });
    // The hands of a class that only ever beats ours are never listed.
    let classes = classes
        .map(|scores| (scores.start, LazyCell::new(move || Family::new(ranking, unseen, scores))))
        .collect_vec();

    let mut outcomes = Outcomes::default();
    for drawn in (0..classes.len()).combinations_with_replacement(opponents) {
        let scores = [ours]
            .into_iter()
            .chain(seating.known.iter().copied())
            .chain(drawn.iter().map(|&class| classes[class].0));
        let mut seats = scores.map(|score| [score]).collect_vec();
        let best = ranking.judge(&mut seats);
        if seats[0] == best {
            let seatings = drawn.iter().permutations(opponents).unique().count() as u64;
            let families = drawn.iter().map(|&class| &**classes[class].1).collect_vec();
            outcomes[usize::from(winner_counts(&seats, &best)[0])] +=
                seatings * disjoint::count(&families, unseen);
        }
    }
    let hands_among = |cards: u64| cards * (cards - 1) * (cards - 2) / 6;
    let deals: u64 = (0..opponents).map(|seat| hands_among((unseen.count() - 3 * seat) as u64)).product();
    outcomes[0] = deals - outcomes.iter().sum::<u64>();
    outcomes
}
