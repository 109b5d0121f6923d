//! Samples deals in which each opponent's score is at least some floor.
//!
//! This is rejection sampling. An opponent with a high floor draws from a list of the hands that reach the
//! floor, and the deal is rejected if two hands share a card. The other opponents are dealt from the cards
//! left, and the deal is rejected if any of them is below their floor. All accepted deals are equally likely.

use itertools::Itertools;

use super::seating::{Outcomes, Seating, USUAL_SAMPLES};
use crate::common::error::{Result, invalid};
use crate::common::index::to_usize;
use crate::common::parallel::Workers;
use crate::common::seed::Draws;
use crate::zhajinhua::card::{Card, MOST_PLAYERS};
use crate::zhajinhua::packed_scores::Score;
use crate::zhajinhua::ranking::all_hands;
use crate::zhajinhua::showdown::winner_counts;

const SAMPLES_A_TASK: u64 = 1 << 12;
/// The most deals in the trial run, which estimates the acceptance rate.
const TRIAL: u64 = 1 << 18;
/// Without `samples`, the sample is made small enough to need about this many tries at most.
const USUAL_TRIES: u64 = 1 << 25;

pub fn outcomes(seating: &Seating, samples: Option<u64>, seed: u64, workers: &Workers) -> Result<Outcomes> {
    let (sampler, mut draws) = (Sampler::new(seating), Draws::new(seed));
    let (mut tried, mut kept) = (0, 0);
    while tried < TRIAL && kept < 1000 {
        (tried, kept) = (tried + 1, kept + u64::from(sampler.try_deal(&mut draws).is_some()));
    }
    if kept == 0 {
        return Err(invalid!(
            "none of {TRIAL} deals gave every opponent a hand as high as at_least: ask less of them"
                | "试发了 {TRIAL} 次，对手都没能全部达到 at_least：请放宽要求"
        ));
    }
    let samples = samples.unwrap_or(USUAL_SAMPLES.min(USUAL_TRIES * kept / tried));
    let parts =
        workers.fold(0..samples.div_ceil(SAMPLES_A_TASK), Outcomes::default, |outcomes, task, stop| {
            let mut draws = Draws::new(seed ^ (task + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let mut left = SAMPLES_A_TASK.min(samples - task * SAMPLES_A_TASK);
            while left > 0 {
                stop.tick(1)?;
                if let Some(winners) = sampler.try_deal(&mut draws) {
                    outcomes[winners] += 1;
                    left -= 1;
                }
            }
            Ok(())
        })?;
    Ok(std::array::from_fn(|winners| parts.iter().map(|part| part[winners]).sum()))
}

struct Sampler<'a> {
    seating: &'a Seating<'a>,
    unseen: Vec<Card>,
    /// For each opponent who draws from a list: each hand's cards as bits, and its score.
    lists: Vec<Vec<(u64, Score)>>,
    /// The floors of the other opponents, who are dealt from the cards left.
    floors: Vec<Score>,
}

impl<'a> Sampler<'a> {
    fn new(seating: &'a Seating) -> Self {
        let scored = |hand: [Card; 3]| {
            (hand.iter().map(|card| 1 << card.0).sum(), seating.ranking.look_up(hand.map(Card::int)))
        };
        let all: Vec<(u64, Score)> = all_hands(seating.unseen).map(scored).collect();
        let mut sampler =
            Self { seating, unseen: seating.unseen.iter().collect(), lists: Vec::new(), floors: Vec::new() };
        let mut floors = seating.floors.clone();
        floors.sort_by_key(|&floor| -floor);
        for floor in floors {
            let list = all.iter().copied().filter(|&(_, score)| score >= floor).collect_vec();
            // Draw from the list only if that rejects fewer deals than dealing from the cards left.
            let chance_of_no_overlap =
                (1.0 - 3.0 * sampler.lists.len() as f64 / sampler.unseen.len() as f64).powi(3);
            if !list.is_empty()
                && sampler.floors.is_empty()
                && (list.len() as f64) < chance_of_no_overlap * all.len() as f64
            {
                sampler.lists.push(list);
            } else {
                sampler.floors.push(floor);
            }
        }
        sampler
    }

    /// Samples one deal. Returns the number of winners if our hand is among them, 0 if it loses, and `None`
    /// if the deal is rejected.
    fn try_deal(&self, draws: &mut Draws) -> Option<usize> {
        let Seating { hand, ranking, known, .. } = self.seating;
        let (mut seats, mut count, mut taken) = ([[0]; MOST_PLAYERS], 1, 0_u64);
        let mut seat = |score: Score| (seats[count], count) = ([score], count + 1);
        for list in &self.lists {
            let (cards, score) = list[to_usize(draws.below(list.len() as u64))];
            (taken & cards == 0).then_some(())?;
            taken |= cards;
            seat(score);
        }
        let mut deal = || {
            loop {
                let card = self.unseen[to_usize(draws.below(self.unseen.len() as u64))];
                if taken >> card.0 & 1 == 0 {
                    taken |= 1 << card.0;
                    return card.0;
                }
            }
        };
        for &floor in &self.floors {
            seat(Some(ranking.look_up([deal(), deal(), deal()])).filter(|&score| score >= floor)?);
        }
        known.iter().copied().for_each(seat);
        seats[0] = [ranking
            .look_up(std::array::from_fn(|place| hand.get(place).map_or_else(&mut deal, |card| card.0)))];
        let best = ranking.judge(&mut seats[..count]);
        Some(if seats[0] == best { winner_counts(&seats[..count], &best)[0].into() } else { 0 })
    }
}
