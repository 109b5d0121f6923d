//! Seeded dealing. The cards for a given seed and round must never change.
//!
//! Hand `h` of round `r` takes word `h % 4` of Philox at the counter (low half of `r`, high half, `h / 4`,
//! attempt). Multiply that word by the number of cards left. The high 32 bits of the product choose among
//! the cards left, in deck order, and the low 32 bits are the word for the hand's next card. The few words
//! that would bias the result are rejected in favour of the next attempt's word, so every deal is exactly
//! as likely as any other.

use std::ops::Range;

use super::card::{Card, CardSet, Cards, MOST_PLAYERS};
use crate::common::error::{Result, invalid};
use crate::common::index::to_usize;
use crate::common::parallel::Workers;
use crate::common::seed::philox;
use crate::common::simd::widest;

/// How many rounds are dealt at once, one in each SIMD lane.
pub(super) const LANES: usize = 64;
const ROUNDS_A_TASK: u64 = 1 << 15;

/// `dealt[i][lane]` is the `i`-th card dealt in that lane's round.
pub(super) type Dealt = [[u8; LANES]; 3 * MOST_PLAYERS];
pub(super) const NOTHING_DEALT: Dealt = [[0; LANES]; 3 * MOST_PLAYERS];

/// A range of round numbers.
#[derive(Debug, Clone)]
pub struct Rounds(Range<u64>);

impl Rounds {
    /// With up to this many rounds, every count of hands fits 64 bits.
    pub const MOST: u64 = 10_u64.pow(18);

    pub fn new(start: u64, count: u64) -> Result<Self> {
        let end = start.checked_add(count).filter(|_| count <= Self::MOST);
        end.map(|end| Self(start..end)).ok_or_else(|| {
            invalid!(
                "start ({start}) + rounds ({count}) must be below 2**64"
                    | "start（{start}）加上局数（{count}）必须小于 2**64"
            )
        })
    }

    pub fn start(&self) -> u64 {
        self.0.start
    }

    pub fn count(&self) -> u64 {
        self.0.end - self.0.start
    }

    /// Splits the rounds into tasks, each a fraction of a millisecond of work.
    pub(super) fn tasks(&self) -> impl Iterator<Item = Self> + use<> {
        let Range { start, end } = self.0;
        (0..(end - start).div_ceil(ROUNDS_A_TASK))
            .map(move |task| start + task * ROUNDS_A_TASK)
            .map(move |first| Self(first..end.min(first.saturating_add(ROUNDS_A_TASK))))
    }

    /// For each batch of [`LANES`] rounds: its first round, and how many lanes are in use. The last batch
    /// may be short.
    #[inline(always)]
    pub(super) fn batches(&self) -> impl Iterator<Item = (u64, usize)> {
        self.0.clone().step_by(LANES).map(|first| (first, to_usize(self.0.end - first).min(LANES)))
    }
}

pub struct Dealer {
    seed: u64,
    /// How many cards a round takes.
    pub(super) count: usize,
    /// How many cards there are to deal from.
    size: usize,
    lowest: u8,
    /// The cards above the lowest that are not in play, lowest first.
    gaps: Cards,
}

impl Dealer {
    /// Deals `players` hands a round from `cards`.
    pub fn new(cards: CardSet, players: usize, seed: u64) -> Result<Self> {
        cards.ensure_enough_for(players, 0)?;
        Ok(Self::of_cards(cards, 3 * players, seed))
    }

    /// Deals `count` cards a round. `cards` must hold at least that many.
    pub(super) fn of_cards(cards: CardSet, count: usize, seed: u64) -> Self {
        let (lowest, end) = (cards.0.trailing_zeros() as u8, (u64::BITS - cards.0.leading_zeros()) as u8);
        let gaps = (lowest..end).map(Card).filter(|&card| !cards.contains(card)).collect();
        Self { seed, count, size: cards.count(), lowest, gaps }
    }

    /// Deals [`LANES`] rounds, starting with round `first`.
    #[inline(always)]
    pub(super) fn deal(&self, first: u64, dealt: &mut Dealt) {
        self.deal_lanes(
            #[inline(always)]
            |lane| first.wrapping_add(lane as u64),
            dealt,
        );
    }

    /// Deals any rounds. `take` gets an index into `rounds`, a seat, and that seat's hand.
    pub fn deal_each(&self, rounds: &[u64], mut take: impl FnMut(usize, usize, [Card; 3])) {
        let (mut lanes, mut dealt) = ([0; LANES], NOTHING_DEALT);
        for (batch, rounds) in rounds.chunks(LANES).enumerate() {
            lanes[..rounds.len()].copy_from_slice(rounds);
            widest(
                #[inline(always)]
                || self.deal_lanes(|lane| lanes[lane], &mut dealt),
            );
            for (seat, [a, b, c]) in dealt[..self.count].as_chunks().0.iter().enumerate() {
                for lane in 0..rounds.len() {
                    take(batch * LANES + lane, seat, [a[lane], b[lane], c[lane]].map(Card));
                }
            }
        }
    }

    #[inline(always)]
    fn deal_lanes(&self, round_of: impl Fn(usize) -> u64 + Copy, dealt: &mut Dealt) {
        let mut words = [[0; LANES]; 4];
        let hands = dealt[..self.count.next_multiple_of(3)].as_chunks_mut::<3>().0;
        for (hand, choices) in hands.iter_mut().enumerate() {
            if hand % 4 == 0 {
                for lane in 0..LANES {
                    [words[0][lane], words[1][lane], words[2][lane], words[3][lane]] =
                        self.words(round_of(lane), hand, 0);
                }
            }
            let bounds = self.bounds(hand);
            let ways: u32 = bounds.iter().product();
            let (reject_below, mut any_rejected) = (ways.wrapping_neg() % ways, false);
            for (lane, &word) in words[hand % 4].iter().enumerate() {
                [choices[0][lane], choices[1][lane], choices[2][lane]] = choose(word, bounds);
                any_rejected |= word.wrapping_mul(ways) < reject_below;
            }
            if any_rejected {
                self.choose_again(round_of, hand, choices);
            }
        }
        // Each choice is an index among the cards left at the time. Make it an index among all the cards,
        // by stepping over each earlier choice, the latest first. A hand stays in registers meanwhile.
        for hand in (0..hands.len()).rev() {
            let [mut a, mut b, mut c] = hands[hand];
            step_over(&b, [&mut c]);
            step_over(&a, [&mut b, &mut c]);
            for taken in hands[..hand].as_flattened().iter().rev() {
                step_over(taken, [&mut a, &mut b, &mut c]);
            }
            for lane in 0..LANES {
                a[lane] += self.lowest;
                b[lane] += self.lowest;
                c[lane] += self.lowest;
            }
            for gap in &self.gaps {
                step_over(&[gap.0; LANES], [&mut a, &mut b, &mut c]);
            }
            hands[hand] = [a, b, c];
        }
    }

    #[inline(always)]
    fn words(&self, round: u64, hand: usize, attempt: u32) -> [u32; 4] {
        philox(self.seed, [round as u32, (round >> 32) as u32, hand as u32 / 4, attempt])
    }

    /// How many cards are left for each of a hand's three choices.
    #[inline(always)]
    fn bounds(&self, hand: usize) -> [u32; 3] {
        [0, 1, 2].map(|taken| self.size.saturating_sub(3 * hand + taken).max(1) as u32)
    }

    fn choices(&self, round: u64, hand: usize) -> [u8; 3] {
        let bounds = self.bounds(hand);
        let ways: u32 = bounds.iter().product();
        let mut words = (0..).map(|attempt| self.words(round, hand, attempt)[hand % 4]);
        choose(
            words.find(|word| word.wrapping_mul(ways) >= ways.wrapping_neg() % ways).unwrap_or_default(),
            bounds,
        )
    }

    /// Redoes a hand's choices after a rejected word, which about one hand in 70,000 has.
    #[cold]
    #[inline(never)]
    fn choose_again(&self, round_of: impl Fn(usize) -> u64, hand: usize, choices: &mut [[u8; LANES]; 3]) {
        for lane in 0..LANES {
            [choices[0][lane], choices[1][lane], choices[2][lane]] = self.choices(round_of(lane), hand);
        }
    }

    /// Deals a single round, which is far less work than a whole batch.
    pub fn round(&self, round: u64) -> Vec<Card> {
        let mut cards = Vec::with_capacity(self.count.next_multiple_of(3));
        let mut words = [0; 4];
        for hand in 0..self.count.div_ceil(3) {
            if hand % 4 == 0 {
                words = self.words(round, hand, 0);
            }
            let (word, bounds) = (words[hand % 4], self.bounds(hand));
            let ways: u32 = bounds.iter().product();
            // The threshold for rejection is below `ways`, so most words pass without computing it.
            let choices = if word.wrapping_mul(ways) >= ways {
                choose(word, bounds)
            } else {
                self.choices(round, hand)
            };
            cards.extend(choices.map(Card));
        }
        cards.truncate(self.count);
        for taken in (0..self.count).rev() {
            let (before, after) = cards.split_at_mut(taken + 1);
            after.iter_mut().for_each(|card| card.0 += u8::from(*card >= before[taken]));
        }
        let skip_gaps = |card: u8| self.gaps.iter().fold(card, |card, gap| card + u8::from(card >= gap.0));
        cards.iter_mut().for_each(|card| card.0 = skip_gaps(card.0 + self.lowest));
        cards
    }
}

#[inline(always)]
fn choose(word: u32, [first, second, third]: [u32; 3]) -> [u8; 3] {
    // The high half of `word * bound`, given the low half. A vector holds few 64-bit products, so this takes the
    // word's top 24 bits, rounded up. The error is at most `bound`, and the shift drops it.
    let carry = |word: u32, bound: u32, low: u32| ((((word >> 8) + 1) * bound - (low >> 8)) >> 24) as u8;
    let words = [
        word.wrapping_mul(first),
        word.wrapping_mul(first * second),
        word.wrapping_mul(first * second * third),
    ];
    [carry(word, first, words[0]), carry(words[0], second, words[1]), carry(words[1], third, words[2])]
}

#[inline(always)]
fn step_over<const COUNT: usize>(taken: &[u8; LANES], places: [&mut [u8; LANES]; COUNT]) {
    for place in places {
        for lane in 0..LANES {
            place[lane] += u8::from(place[lane] >= taken[lane]);
        }
    }
}

/// Writes each round's cards in turn, seat by seat.
pub fn deal_many(dealer: &Dealer, rounds: &Rounds, cards: &mut [u8], workers: &Workers) -> Result<()> {
    workers.each(
        rounds.tasks().zip(cards.chunks_mut(to_usize(ROUNDS_A_TASK) * dealer.count)),
        |(rounds, cards), _| {
            let mut dealt = NOTHING_DEALT;
            widest(
                #[inline(always)]
                || {
                    for ((first, _), cards) in rounds.batches().zip(cards.chunks_mut(LANES * dealer.count)) {
                        dealer.deal(first, &mut dealt);
                        for (lane, round) in (0..LANES).zip(cards.chunks_exact_mut(dealer.count)) {
                            for (hand, places) in
                                round.as_chunks_mut().0.iter_mut().zip(dealt.as_chunks::<3>().0)
                            {
                                *hand = [places[0][lane], places[1][lane], places[2][lane]];
                            }
                        }
                    }
                },
            );
            Ok(())
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::simd::same_at_every_width;
    use crate::zhajinhua::{RuleOptions, Rules};

    /// A direct implementation of the recipe at the top of this file.
    fn deal_by_the_recipe(
        mut left: Vec<u8>,
        seed: u64,
        round: u64,
        players: u32,
        retries: &mut u32,
    ) -> Vec<u8> {
        let mut cards = Vec::new();
        for hand in 0..players {
            let ways = (left.len() * (left.len() - 1) * (left.len() - 2)) as u64;
            let words = (0..).map(|attempt| {
                u64::from(
                    philox(seed, [round as u32, (round >> 32) as u32, hand / 4, attempt])[hand as usize % 4],
                )
            });
            let (attempt, mut word) =
                (0..).zip(words).find(|(_, word)| (word * ways) % (1 << 32) >= (1 << 32) % ways).unwrap();
            *retries += attempt;
            for _ in 0..3 {
                word = (word % (1 << 32)) * left.len() as u64;
                cards.push(left.remove((word >> 32) as usize));
            }
        }
        cards
    }

    #[test]
    fn lanes_deal_what_the_plain_recipe_deals() {
        let deck = Rules::new(RuleOptions { lowest_rank: 3, jokers: 2, ..RuleOptions::STANDARD })
            .unwrap()
            .deck_without([Card(4), Card(20), Card(21)])
            .unwrap();
        let (start, count, players, mut retries) = ((1 << 32) - 1000, 100_001, 15, 0);
        let dealt = same_at_every_width(|| {
            let mut cards = vec![0; count * players * 3];
            deal_many(
                &Dealer::new(deck, players, 9).unwrap(),
                &Rounds::new(start, count as u64).unwrap(),
                &mut cards,
                &Workers::single(),
            )
            .unwrap();
            cards
        });
        for (round, cards) in (start..).zip(dealt.chunks(players * 3)) {
            assert_eq!(
                cards,
                deal_by_the_recipe(
                    deck.iter().map(Card::int).collect(),
                    9,
                    round,
                    players as u32,
                    &mut retries
                )
            );
        }
        assert!(retries > 0);
    }
}
