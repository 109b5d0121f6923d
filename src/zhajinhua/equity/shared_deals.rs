//! Samples the odds of many hands from one set of deals.
//!
//! The opponents are dealt from the whole deck, and each hand counts the deals that hold none of its cards.
//! With the deals sorted by their best score, and a bit for each deal and card, a hand's wins are the set bits
//! in a stretch of three rows: 64 deals to a word.

use std::cmp::Ordering;

use itertools::izip;

use super::seating::Outcomes;
use crate::common::error::Result;
use crate::common::parallel::Workers;
use crate::common::simd::widest;
use crate::zhajinhua::card::{Card, CardSet, MOST_PLAYERS};
use crate::zhajinhua::dealing::{Dealer, LANES, NOTHING_DEALT, Rounds};
use crate::zhajinhua::packed_scores::Score;
use crate::zhajinhua::ranking::Ranking;
use crate::zhajinhua::showdown::winner_counts;

/// Sharing pays once a deal serves this many hands, on average.
const FEWEST_SERVED: f64 = 16.0;

/// The opponents' cards, their best score, and how many of them have it.
struct Deal {
    cards: CardSet,
    best: Score,
    winners: u16,
}

/// How many deals give each of so many `hands` at least `samples`; `None` if dealing for each is quicker.
pub fn deals_needed(hands: usize, opponents: usize, deck: CardSet, samples: u64) -> Option<u64> {
    let left = deck.count() - 3 * opponents;
    let usable: f64 = (0..3).map(|taken| (left - taken) as f64 / (deck.count() - taken) as f64).product();
    // How many deals a hand can use is a matter of chance, so there are some to spare.
    let deals = ((1.25 * samples as f64 + 100.0) / usable) as u64;
    (hands as f64 * usable >= FEWEST_SERVED && deals <= Rounds::MOST).then_some(deals)
}

/// No hand may be a special 2-3-5, or trips that one beats: those change what the opponents' hands are worth.
pub fn outcomes(
    hands: &[[Card; 3]],
    dealer: &Dealer,
    deals: u64,
    ranking: &Ranking,
    workers: &Workers,
) -> Result<Vec<Outcomes>> {
    let nothing = || vec![Outcomes::default(); hands.len()];
    let parts = workers.fold(Rounds::new(0, deals)?.tasks(), nothing, |outcomes, rounds, _| {
        let mut deals = widest(
            #[inline(always)]
            || deal(dealer, &rounds, ranking),
        );
        deals.sort_unstable_by_key(|deal| deal.best);
        widest(
            #[inline(always)]
            || count(hands, &deals, ranking, outcomes),
        );
        Ok(())
    })?;
    let total =
        |hand: usize| std::array::from_fn(|winners| parts.iter().map(|part| part[hand][winners]).sum());
    Ok((0..hands.len()).map(total).collect())
}

#[inline(always)]
fn deal(dealer: &Dealer, rounds: &Rounds, ranking: &Ranking) -> Vec<Deal> {
    let (mut deals, mut dealt, mut seats) = (Vec::new(), NOTHING_DEALT, [[0; LANES]; MOST_PLAYERS]);
    let seats = &mut seats[..dealer.count / 3];
    for (first, used) in rounds.batches() {
        dealer.deal(first, &mut dealt);
        for (seat, places) in seats.iter_mut().zip(dealt.as_chunks::<3>().0) {
            ranking.packed.score_lanes(places.each_ref(), seat);
        }
        let best = ranking.judge(seats);
        let winners = winner_counts(seats, &best);
        deals.extend((0..used).map(|lane| {
            let cards =
                CardSet(dealt[..dealer.count].iter().fold(0, |cards, place| cards | 1 << place[lane]));
            Deal { cards, best: best[lane], winners: winners[lane] }
        }));
    }
    deals
}

/// Bit `column` of each row becomes bit `row` of each column, by swapping ever smaller square blocks. This is
/// several times quicker than to set each bit.
#[inline(always)]
fn transposed(mut rows: [u64; 64]) -> [u64; 64] {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_columns = u64::MAX / ((1 << side) + 1);
        for block in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = block.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> side ^ *lower) & low_columns;
                *upper ^= differences << side;
                *lower ^= differences;
            }
        }
    }
    rows
}

/// Adds the sorted `deals` to each hand's outcomes.
#[inline(always)]
fn count(hands: &[[Card; 3]], deals: &[Deal], ranking: &Ranking, outcomes: &mut [Outcomes]) {
    let words = deals.len().div_ceil(64);
    let mut holds = vec![0_u64; Card::COUNT * words];
    for (word, deals) in deals.chunks(64).enumerate() {
        let by_deal = std::array::from_fn(|place| deals.get(place).map_or(0, |deal| deal.cards.0));
        for (card, &by_card) in transposed(by_deal)[..Card::COUNT].iter().enumerate() {
            holds[card * words + word] = by_card;
        }
    }
    for (hand, outcomes) in hands.iter().zip(outcomes) {
        let [a, b, c] = hand.map(|card| &holds[usize::from(card.0) * words..][..words]);
        let ours = ranking.score_dealt(*hand);
        // Whole words of wins and of losses are counted by their bits, and the deals between one by one.
        let wins_end = deals.partition_point(|deal| deal.best < ours) / 64;
        let losses_start = deals.partition_point(|deal| deal.best <= ours).div_ceil(64);
        let last_whole = deals.len() / 64;
        for (stretch, winners) in [(0..wins_end, 1), (losses_start.min(last_whole)..last_whole, 0)] {
            for (a, b, c) in izip!(&a[stretch.clone()], &b[stretch.clone()], &c[stretch]) {
                outcomes[winners] += u64::from((a | b | c).count_zeros());
            }
        }
        let between = &deals[64 * wins_end..64 * losses_start.min(last_whole)];
        for deal in between.iter().chain(&deals[64 * last_whole..]) {
            let winners = match deal.best.cmp(&ours) {
                Ordering::Less => 1,
                Ordering::Equal => 1 + deal.winners,
                Ordering::Greater => 0,
            };
            outcomes[usize::from(winners)] += u64::from(!hand.iter().any(|&card| deal.cards.contains(card)));
        }
    }
}
