//! Deals the unknown cards at random, many times.

use super::seating::{Outcomes, Seating};
use crate::common::error::Result;
use crate::common::parallel::Workers;
use crate::common::simd::widest;
use crate::zhajinhua::card::MOST_PLAYERS;
use crate::zhajinhua::dealing::{Dealer, LANES, NOTHING_DEALT, Rounds};
use crate::zhajinhua::showdown::winner_counts;
use crate::zhajinhua::simulation::{add, total};

pub fn outcomes(seating: &Seating, samples: u64, seed: u64, workers: &Workers) -> Result<Outcomes> {
    let dealer = Dealer::of_cards(seating.unseen, 3 * seating.floors.len() + 3 - seating.hand.len(), seed);
    let parts =
        workers.fold(Rounds::new(0, samples)?.tasks(), Outcomes::default, |outcomes, rounds, _| {
            widest(
                #[inline(always)]
                || play(seating, &dealer, &rounds, outcomes),
            );
            Ok(())
        })?;
    Ok(std::array::from_fn(|winners| parts.iter().map(|part| part[winners]).sum()))
}

#[inline(always)]
fn play(seating: &Seating, dealer: &Dealer, rounds: &Rounds, outcomes: &mut Outcomes) {
    let (hand, ranking, opponents) = (seating.hand, seating.ranking, seating.floors.len());
    let (mut dealt, mut seats, mut tallies) =
        (NOTHING_DEALT, [[0; LANES]; MOST_PLAYERS], [[0; LANES]; MOST_PLAYERS + 1]);
    let seats = &mut seats[..1 + opponents + seating.known.len()];
    for (first, used) in rounds.batches() {
        dealer.deal(first, &mut dealt);
        // Our hand follows the opponents' hands: first the cards dealt to complete it, then the cards we
        // hold.
        for (place, card) in dealt[dealer.count..].iter_mut().zip(hand) {
            *place = [card.0; LANES];
        }
        for (seat, places) in seats[..=opponents].iter_mut().zip(dealt.as_chunks::<3>().0) {
            ranking.packed.score_lanes(places.each_ref(), seat);
        }
        for (seat, &score) in seats[opponents + 1..].iter_mut().zip(&seating.known) {
            *seat = [score; LANES];
        }
        let best = ranking.judge(seats);
        let (winners, ours) = (winner_counts(seats, &best), seats[opponents]);
        let mut outcome: [u16; LANES] =
            std::array::from_fn(|lane| winners[lane] * u16::from(ours[lane] == best[lane]));
        if used < LANES {
            outcome[used..].fill(u16::MAX);
        }
        for (winners, tally) in (0..).zip(&mut tallies[..=seats.len()]) {
            add(tally, |lane| (outcome[lane] == winners).into());
        }
    }
    outcomes.iter_mut().zip(&tallies).for_each(|(count, tally)| *count += total(tally));
}
