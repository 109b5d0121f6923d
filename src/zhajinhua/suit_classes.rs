//! Hands that differ only by a renaming of the suits, such as ♠A ♠K ♥2 and ♦A ♦K ♣2.
//!
//! Such hands have the same odds unless suits break ties, so the 22,100 hands fall into only 1,755 classes.

use foldhash::HashMap;

use super::batches::HandSlice;
use super::card::{Card, CardSet, Cards};
use super::ranking::Ranking;
use super::rules::SuitTies;
use crate::common::error::Result;
use crate::common::parallel::StopCheck;
use crate::common::permutations::ORDERS;

/// The classes of the hands met so far.
pub struct SuitClasses<'a> {
    pub(super) ranking: &'a Ranking,
    pub(super) representatives: Vec<Cards>,
    /// Maps each hand seen so far, and each representative, to its class: an index into `representatives`.
    places: HashMap<[u8; 3], u16>,
}

impl<'a> SuitClasses<'a> {
    pub fn new(ranking: &'a Ranking) -> Self {
        Self { ranking, representatives: Vec::new(), places: HashMap::default() }
    }

    /// Writes the class of each hand, as an index into `representatives`.
    pub fn classify(&mut self, hands: HandSlice, classes: &mut [u16], stop: &StopCheck) -> Result<()> {
        let mut buffer = Vec::new();
        for (row, class) in classes.iter_mut().enumerate() {
            stop.tick(1)?;
            let ints = hands.bytes(row..row + 1, &mut buffer)[0];
            *class = match self.places.get(&ints) {
                Some(&class) => class,
                None if ints.iter().any(|&int| int >= 64) || self.ranking.look_up(ints) == 0 => {
                    return Err(hands.fault(row..row + 1, self.ranking));
                }
                None => self.add(ints),
            };
        }
        Ok(())
    }

    fn add(&mut self, ints: [u8; 3]) -> u16 {
        let canonical = representative(&ints.map(Card), self.ranking);
        let class =
            *self.places.entry([canonical[0].0, canonical[1].0, canonical[2].0]).or_insert_with(|| {
                self.representatives.push(canonical);
                self.representatives.len() as u16 - 1
            });
        self.places.insert(ints, class);
        class
    }
}

/// The canonical hand of this hand's class: the smallest sorted hand that a renaming of the suits can give.
pub fn representative(hand: &[Card], ranking: &Ranking) -> Cards {
    let swaps = if ranking.rules.suit_ties == SuitTies::None { &ORDERS[..] } else { &ORDERS[..1] };
    let swapped = |suits: &[usize; 4]| {
        let swap = |card: &Card| {
            card.face().map_or(*card, |(_, suit)| Card(card.0 - suit as u8 + suits[suit as usize] as u8))
        };
        CardSet(hand.iter().map(swap).fold(0, |cards, card| cards | 1 << card.0))
    };
    // Of two sets, the one with the lowest card that they do not share sorts first.
    let least = swaps.iter().map(swapped).max_by_key(|cards| cards.0.reverse_bits());
    least.into_iter().flat_map(CardSet::iter).collect()
}
