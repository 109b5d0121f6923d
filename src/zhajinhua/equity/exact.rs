//! Counts every deal against up to three unknown hands, without listing them.
//!
//! An opponent's hand matters only by its class: below, level with or above ours, special or not,
//! beaten by the special hand or not. The showdown judges one score from each class, and
//! [`disjoint`] counts the deals that give those classes.

use foldhash::HashMap;
use itertools::Itertools;

use super::disjoint::{self, Family};
use super::{Outcomes, Seating};
use crate::zhajinhua::card::CardSet;
use crate::zhajinhua::ranking::{Score, Scores};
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
    // A family is listed only if it is needed, and the order of the opponents makes no difference to a count.
    let (mut families, mut counts) = (HashMap::default(), HashMap::default());
    let mut count = |mut classes: Vec<(Score, Score)>| {
        classes.sort_unstable();
        *counts.entry(classes).or_insert_with_key(|classes| {
            for &(start, end) in classes {
                families
                    .entry((start, end))
                    .or_insert_with(|| Family::new(ranking, unseen, Scores { start, end }));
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
