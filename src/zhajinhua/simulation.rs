//! Plays many rounds, and counts what happens.

use super::card::MOST_PLAYERS;
use super::dealing::{Dealer, LANES, NOTHING_DEALT, Rounds};
use super::packed_scores::PackedScores;
use super::ranking::Ranking;
use super::showdown::{highest, winner_counts};
use crate::common::error::Result;
use crate::common::parallel::Workers;
use crate::common::simd::widest;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Simulation {
    /// The rounds that each seat won alone.
    pub wins: [u64; MOST_PLAYERS],
    /// The rounds with several winners.
    pub ties: u64,
    /// Hands by category.
    pub dealt: [u64; 6],
    /// Winning hands by category, shared wins included.
    pub won: [u64; 6],
}

/// The `ranking` gives the categories, and the winners too unless the user's `own` scores do.
pub fn simulate(
    dealer: &Dealer,
    rounds: &Rounds,
    ranking: &Ranking,
    own: Option<&PackedScores>,
    workers: &Workers,
) -> Result<Simulation> {
    let parts = workers.fold(rounds.tasks(), Simulation::default, |sums, rounds, _| {
        widest(
            #[inline(always)]
            || play(dealer, &rounds, ranking, own, sums),
        );
        Ok(())
    })?;
    let total = |count: &dyn Fn(&Simulation) -> u64| parts.iter().map(count).sum();
    Ok(Simulation {
        wins: std::array::from_fn(|seat| total(&|part| part.wins[seat])),
        ties: total(&|part| part.ties),
        dealt: std::array::from_fn(|category| total(&|part| part.dealt[category])),
        won: std::array::from_fn(|category| total(&|part| part.won[category])),
    })
}

/// A counter for each lane. A task has too few rounds to overflow a `u16`, so the lanes are summed once per
/// task.
pub(super) type Tally = [u16; LANES];

#[inline(always)]
pub(super) fn add(tally: &mut Tally, amount: impl Fn(usize) -> u16) {
    *tally = std::array::from_fn(|lane| tally[lane] + amount(lane));
}

pub(super) fn total(tally: &Tally) -> u64 {
    tally.iter().copied().map(u64::from).sum()
}

#[inline(always)]
fn play(
    dealer: &Dealer,
    rounds: &Rounds,
    ranking: &Ranking,
    own: Option<&PackedScores>,
    sums: &mut Simulation,
) {
    const NONE: Tally = [0; LANES];
    // `dealt` and `won` count the hands of each category or a better one, which takes one comparison.
    let (mut wins, mut ties, mut dealt, mut won) = ([NONE; MOST_PLAYERS], NONE, [NONE; 6], [NONE; 6]);
    let (mut cards, mut seats) = (NOTHING_DEALT, [[0; LANES]; MOST_PLAYERS]);
    let seats = &mut seats[..dealer.count / 3];
    let mut own_seats = [[0; LANES]; MOST_PLAYERS];
    let own_seats = &mut own_seats[..seats.len()];
    for (first, used) in rounds.batches() {
        dealer.deal(first, &mut cards);
        for (seat, places) in seats.iter_mut().zip(cards.as_chunks::<3>().0) {
            ranking.packed.score_lanes(places.each_ref(), seat);
        }
        if let Some(own) = own {
            for (seat, places) in own_seats.iter_mut().zip(cards.as_chunks::<3>().0) {
                own.score_lanes(places.each_ref(), seat);
            }
        }
        // A second loop, because a vector load must wait for scores that have only just been stored.
        for seat in &mut *seats {
            // Scores start at 1, so the unused lanes of the last batch are not counted.
            if used < LANES {
                seat[used..].fill(0);
            }
            for (dealt, scores) in dealt.iter_mut().zip(ranking.categories) {
                add(dealt, |lane| (seat[lane] >= scores.start).into());
            }
        }
        let best = if own.is_some() { highest(own_seats) } else { ranking.judge(seats) };
        let deciding = if own.is_some() { &*own_seats } else { &*seats };
        let mut winners = winner_counts(deciding, &best);
        if used < LANES {
            winners[used..].fill(0);
        }
        add(&mut ties, |lane| (winners[lane] > 1).into());
        for (wins, seat) in wins.iter_mut().zip(deciding) {
            add(wins, |lane| ((seat[lane] == best[lane]) & (winners[lane] == 1)).into());
        }
        if own.is_none() {
            for (won, scores) in won.iter_mut().zip(ranking.categories) {
                add(won, |lane| winners[lane] * u16::from(best[lane] >= scores.start));
            }
            continue;
        }
        // By the user's scores, hands of different categories may share a win.
        for (seat, own_seat) in seats.iter().zip(deciding) {
            for (won, scores) in won.iter_mut().zip(ranking.categories) {
                add(won, |lane| ((own_seat[lane] == best[lane]) & (seat[lane] >= scores.start)).into());
            }
        }
    }
    sums.ties += total(&ties);
    sums.wins.iter_mut().zip(&wins).for_each(|(sum, tally)| *sum += total(tally));
    // Each tally counts a category and all better ones. An empty category is `0..0`, and cancels itself.
    for (category, scores) in ranking.categories.iter().enumerate() {
        let next_better = ranking.categories.iter().position(|other| other.start == scores.end);
        let only = |tallies: &[Tally; 6]| {
            total(&tallies[category]) - next_better.map_or(0, |next| total(&tallies[next]))
        };
        sums.dealt[category] += only(&dealt);
        sums.won[category] += only(&won);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::simd::same_at_every_width;
    use crate::zhajinhua::{RuleOptions, Rules, Special235};

    #[test]
    fn every_round_has_one_winner_or_is_a_tie() {
        let rules =
            Rules::new(RuleOptions { special_235: Special235::Trips, jokers: 2, ..RuleOptions::STANDARD })
                .unwrap();
        let (dealer, rounds) = (Dealer::new(rules.deck(), 18, 1).unwrap(), Rounds::new(5, 70_001).unwrap());
        let played = same_at_every_width(|| {
            simulate(&dealer, &rounds, &Ranking::shared(rules), None, &Workers::single())
        })
        .unwrap();
        assert_eq!(played.wins.iter().sum::<u64>() + played.ties, 70_001);
        assert_eq!(played.dealt.iter().sum::<u64>(), 18 * 70_001);
    }
}
