//! A game whose every hand starts from fresh chips.

use std::sync::Arc;

use crate::common::error::Result;
use crate::zhajinhua::Ranking;
use crate::zhajinhua::table::{Betting, Name, Setup, Table};

#[derive(Clone)]
pub struct Game {
    pub ranking: Arc<Ranking>,
    pub betting: Arc<Betting>,
    pub players: usize,
    pub chips: u64,
    pub seed: u64,
}

impl Game {
    /// A table with the cards of round `number` of the seed, where seat 0 plays first.
    pub fn table(&self, number: u64) -> Result<Table> {
        let (names, chips) =
            ((0..self.players as i64).map(Name::Number).collect(), vec![self.chips; self.players]);
        let setup = Setup::first_hand(names, chips, self.ranking.clone(), self.betting.clone());
        Table::new(Setup { seed: Some(self.seed), number, ..setup })
    }
}
