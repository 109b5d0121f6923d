//! Counts every deal against up to three unknown hands, without listing them.
//!
//! Only the class of an opponent's hand matters: whether its score is below, equal to or above ours,
//! whether it is a special 2-3-5, and whether it is trips that a 2-3-5 beats. So one showdown is judged for
//! each combination of classes, and [`disjoint`] counts the deals that give that combination.

use foldhash::HashMap;
use itertools::Itertools;

use super::disjoint::{self, HandSet};
use super::seating::{Outcomes, Seating};
use crate::zhajinhua::card::CardSet;
use crate::zhajinhua::packed_scores::Score;
use crate::zhajinhua::ranking::Scores;
use crate::zhajinhua::showdown::winner_counts;

/// The outcomes for a hand with the score `ours`, when the opponents' cards come from `unseen`.
pub fn outcomes(seating: &Seating, ours: Score, unseen: CardSet) -> Outcomes {
    let Seating { ranking, floors, .. } = seating;
    let mut cuts = vec![1, ours, ours + 1, Score::MAX];
    if ranking.special.start < ranking.special.end {
        cuts.extend(
            [ranking.special, ranking.beaten]
                .iter()
                .flat_map(|scores| [scores.start.max(1), scores.end.max(1)]),
        );
    }
    cuts.sort_unstable();
    let classes_from = |floor: Score| {
        let classes = cuts.iter().tuple_windows().map(|(&start, &end)| (start.max(floor), end));
        classes.filter(|(start, end)| start < end).collect_vec()
    };
    // Build each family on first use. A count does not depend on the opponents' order, so cache it by
    // sorted classes.
    let (mut families, mut counts) = (HashMap::default(), HashMap::default());
    let mut count = |mut classes: Vec<(Score, Score)>| {
        classes.sort_unstable();
        *counts.entry(classes).or_insert_with_key(|classes| {
            for &(start, end) in classes {
                families
                    .entry((start, end))
                    .or_insert_with(|| HandSet::new(ranking, unseen, Scores { start, end }));
            }
            disjoint::count(&classes.iter().map(|class| &*families[class]).collect_vec(), unseen)
        })
    };

    let mut outcomes = Outcomes::default();
    for drawn in floors.iter().map(|&floor| classes_from(floor)).multi_cartesian_product() {
        let scores =
            [ours].into_iter().chain(seating.known.iter().copied()).chain(drawn.iter().map(|class| class.0));
        let mut seats = scores.map(|score| [score]).collect_vec();
        let best = ranking.judge(&mut seats);
        if seats[0] == best {
            outcomes[usize::from(winner_counts(&seats, &best)[0])] += count(drawn);
        }
    }
    let hands_among = |cards: u64| cards * (cards - 1) * (cards - 2) / 6;
    let deals = if seating.has_floors() {
        count(floors.iter().map(|&floor| (floor, Score::MAX)).collect())
    } else {
        (0..floors.len()).map(|seat| hands_among((unseen.count() - 3 * seat) as u64)).product()
    };
    outcomes[0] = deals - outcomes.iter().sum::<u64>();
    outcomes
}
