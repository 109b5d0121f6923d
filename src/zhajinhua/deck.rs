//! A deck that is dealt from until it is shuffled again.

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::card::{Card, CardSet};
use super::dealing::Dealer;
use crate::common::error::{Result, invalid};
use crate::common::seed::unpredictable;

/// Shuffled cards to deal from.
///
/// ```
/// use cardtable::zhajinhua::{Deck, Rules};
///
/// let hands = Deck::new(Rules::STANDARD.deck(), Some(1))?.deal(2)?;
/// assert_eq!(hands[0].map(|card| card.to_string()), ["♥K", "♥5", "♥A"]);
/// # Ok::<(), cardtable::common::error::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Deck {
    /// All the cards, dealt or not.
    cards: CardSet,
    seed: Option<u64>,
    shuffles: u64,
    /// The cards not yet dealt, top card first.
    left: Vec<Card>,
}

impl Deck {
    pub fn new(cards: CardSet, seed: Option<u64>) -> Result<Self> {
        let mut deck = Self { cards, seed, shuffles: 0, left: Vec::new() };
        deck.reset()?;
        Ok(deck)
    }

    /// Rebuilds a deck from its [`Self::state`].
    pub fn restore(cards: CardSet, seed: Option<u64>, shuffles: u64, left: Vec<Card>) -> Result<Self> {
        if !left.iter().all_unique() || !left.iter().all(|&card| cards.contains(card)) {
            return Err(invalid!("the cards left are not different cards of this deck"));
        }
        Ok(Self { cards, seed, shuffles, left })
    }

    /// All the cards, the seed, the number of shuffles so far, and the cards left.
    pub fn state(&self) -> (CardSet, Option<u64>, u64, &[Card]) {
        (self.cards, self.seed, self.shuffles, &self.left)
    }

    /// Gathers and shuffles. With a seed, shuffle k deals round k of that seed.
    pub fn reset(&mut self) -> Result<()> {
        self.left = if let Some(seed) = self.seed {
            Dealer::of_cards(self.cards, self.cards.count(), seed).round(self.shuffles)
        } else {
            let mut cards: Vec<_> = self.cards.iter().collect();
            cards.shuffle(&mut unpredictable()?);
            cards
        };
        self.shuffles = self.shuffles.wrapping_add(1);
        Ok(())
    }

    pub fn deal(&mut self, players: usize) -> Result<Vec<[Card; 3]>> {
        CardSet(self.left.iter().fold(0, |set, card| set | 1 << card.0)).ensure_enough_for(players, 0)?;
        let hands = self.left[..3 * players].as_chunks().0.to_vec();
        self.left.drain(..3 * players);
        Ok(hands)
    }
}
