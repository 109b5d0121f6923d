//! A hand's chances.

mod disjoint;
mod exact;
mod sampled;

use foldhash::HashMap;

use super::batches::Hands;
use super::card::{Card, CardSet, Cards, MOST_PLAYERS};
use super::ranking::{Ranking, Score};
use super::rules::SuitTies;
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::seed::seed_or_fresh;
use crate::common::sieve::ORDERS;
use crate::common::work::{Crew, Pulse};

const USUAL_SAMPLES: u64 = 1_000_000;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Equity {
    pub win: f64,
    pub tie: f64,
    pub lose: f64,
    pub share: f64,
    pub exact: bool,
    pub stderr: f64,
}

/// What a player knows.
#[derive(Debug, Clone, Default)]
pub struct Situation {
    /// Up to three cards.
    pub hand: Cards,
    /// How many hands are unknown.
    pub opponents: usize,
    pub known: Vec<[Card; 3]>,
    pub dead: Cards,
}

#[derive(Debug, Clone, Copy)]
pub struct Method {
    /// `None` counts exactly where it can.
    pub samples: Option<u64>,
    pub seed: Option<u64>,
}

/// The deals in which the hand is one of so many winners; at 0, those that it loses.
type Outcomes = [u64; MOST_PLAYERS + 1];

/// A situation whose cards have been checked.
struct Seating<'a> {
    hand: &'a [Card],
    opponents: usize,
    known: Vec<Score>,
    unseen: CardSet,
    ranking: &'a Ranking,
}

pub fn equity(situation: &Situation, ranking: &Ranking, method: Method, crew: &Crew) -> Result<Equity> {
    let Situation { hand, opponents, known, dead } = situation;
    let unseen = |hand: &[Card]| {
        ranking.rules.deck_without(hand.iter().chain(known.as_flattened()).chain(dead).copied())
    };
    unseen(hand)?.serve(*opponents, 3 - hand.len())?;
    // Hands that differ only by suit then get the very same sample, here as in `equity_many`.
    let hand = if known.is_empty() && dead.is_empty() { representative(hand, ranking) } else { hand.clone() };
    let known = known.iter().map(|&hand| ranking.score(hand)).collect::<Result<_>>()?;
    let seating = Seating { hand: &hand, opponents: *opponents, known, unseen: unseen(&hand)?, ranking };
    Ok(match (&hand[..], method.samples) {
        (&[a, b, c], None) if *opponents <= 3 => {
            summarise(exact::outcomes(&seating, ranking.score([a, b, c])?), true)
        }
        _ => summarise(
            sampled::outcomes(
                &seating,
                method.samples.unwrap_or(USUAL_SAMPLES),
                seed_or_fresh(method.seed)?,
                crew,
            )?,
            false,
        ),
    })
}

/// The different hands of a batch, each of which is worked out once.
pub struct Kinds<'a> {
    ranking: &'a Ranking,
    representatives: Vec<Cards>,
    /// For each hand met, and each representative, its place in `representatives`.
    places: HashMap<[u8; 3], u16>,
}

impl<'a> Kinds<'a> {
    pub fn new(ranking: &'a Ranking) -> Self {
        Self { ranking, representatives: Vec::new(), places: HashMap::default() }
    }

    /// Writes the kind of each hand: its place among the results of [`equity_many`].
    pub fn sort(&mut self, hands: Hands, kinds: &mut [u16], pulse: &Pulse) -> Result<()> {
        let mut buffer = Vec::new();
        for (row, kind) in kinds.iter_mut().enumerate() {
            pulse.beat(1)?;
            let ints = hands.bytes(row..row + 1, &mut buffer)[0];
            *kind = match self.places.get(&ints) {
                Some(&kind) => kind,
                None if ints.iter().any(|&int| int >= 64) || self.ranking.look_up(ints) == 0 => {
                    return Err(hands.fault(row..row + 1, self.ranking));
                }
                None => self.add(ints),
            };
        }
        Ok(())
    }

    fn add(&mut self, ints: [u8; 3]) -> u16 {
        let like = representative(&ints.map(Card), self.ranking);
        let kind = *self.places.entry([like[0].0, like[1].0, like[2].0]).or_insert_with(|| {
            self.representatives.push(like);
            self.representatives.len() as u16 - 1
        });
        self.places.insert(ints, kind);
        kind
    }
}

/// The equity of each kind of hand against `opponents` unknown hands.
pub fn equity_many(kinds: &Kinds, opponents: usize, method: Method, crew: &Crew) -> Result<Vec<Equity>> {
    kinds.ranking.rules.deck().serve(opponents.saturating_add(1), 0)?;
    let method = Method { seed: Some(seed_or_fresh(method.seed)?), ..method };
    let mut equities = vec![Equity::default(); kinds.representatives.len()];
    crew.each(equities.iter_mut().zip(&kinds.representatives), |(result, hand), pulse| {
        let alone = Crew { threads: Some(1), keep_going: &|_| pulse.goes_on() };
        *result = equity(
            &Situation { hand: hand.clone(), opponents, ..Situation::default() },
            kinds.ranking,
            method,
            &alone,
        )?;
        Ok(())
    })?;
    Ok(equities)
}

/// The least of the sorted hands that must fare exactly as this one does.
fn representative(hand: &[Card], ranking: &Ranking) -> Cards {
    let swaps = if ranking.rules.suit_ties == SuitTies::None { &ORDERS[..] } else { &ORDERS[..1] };
    let swapped = |suits: &[usize; 4]| {
        let swap = |card: &Card| {
            card.face().map_or(*card, |(_, suit)| Card(card.0 - suit as u8 + suits[suit as usize] as u8))
        };
        let mut cards: Cards = hand.iter().map(swap).collect();
        cards.sort_unstable();
        cards
    };
    swaps.iter().map(swapped).min().unwrap_or_default()
}

fn summarise(outcomes: Outcomes, exact: bool) -> Equity {
    /// Every number of winners divides this.
    const POT: i128 = 12_252_240;
    let deals: u64 = outcomes.iter().sum();
    let part = |count: u64| count as f64 / deals as f64;
    let takings =
        || outcomes.iter().zip(0..).map(|(&count, winners)| (count, POT.checked_div(winners).unwrap_or(0)));
    let taken = takings().map(|(count, taking)| i128::from(count) * taking).sum();
    let share = Number::ratio(taken, i128::from(deals) * POT).map_or(f64::NAN, |share| share.to_f64());
    let square = |(count, taking)| part(count) * (taking as f64 / POT as f64 - share).powi(2);
    let stderr =
        if exact { 0.0 } else { (takings().map(square).sum::<f64>() / (deals - 1).max(1) as f64).sqrt() };
    Equity {
        win: part(outcomes[1]),
        tie: part(deals - outcomes[0] - outcomes[1]),
        lose: part(outcomes[0]),
        share,
        exact,
        stderr,
    }
}
