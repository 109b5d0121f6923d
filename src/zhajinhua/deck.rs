//! A deck that is dealt from until it is shuffled again.

use rand::seq::SliceRandom;

use super::card::{Card, CardSet};
use super::dealing::Dealer;
use crate::common::error::Result;
use crate::common::seed::unpredictable;

#[derive(Debug, Clone)]
pub struct Deck {
    /// What a shuffle gathers.
    pub cards: CardSet,
    pub seed: Option<u64>,
    pub shuffles: u64,
    /// Top card first.
    pub left: Vec<Card>,
}

impl Deck {
    pub fn new(cards: CardSet, seed: Option<u64>) -> Result<Self> {
        let mut deck = Self { cards, seed, shuffles: 0, left: Vec::new() };
        deck.reset()?;
        Ok(deck)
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
        CardSet(self.left.iter().fold(0, |set, card| set | 1 << card.0)).serve(players, 0)?;
        let hands = self.left[..3 * players].as_chunks().0.to_vec();
        self.left.drain(..3 * players);
        Ok(hands)
    }
}
