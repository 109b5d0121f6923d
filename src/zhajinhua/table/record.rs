//! A table as data that can be stored: how its hand began, and the actions since.

use super::name::Name;
use super::session::{Request, Setup, Table};
use crate::common::error::{Result, invalid};
use crate::common::parallel::StopCheck;

pub struct Record {
    pub setup: Setup,
    /// Who did what, as text that [`Table::play`] reads.
    pub actions: Vec<(Name, String)>,
    /// What the actions must come to, by place in the setup's names.
    pub chips: Vec<u64>,
    pub pot: u64,
}

impl Record {
    pub fn of(table: &Table) -> Self {
        let events = table.history().iter();
        let actions = events.filter_map(|event| Some((event.player.clone(), event.action()?.to_string())));
        Self {
            setup: table.setup().clone(),
            actions: actions.collect(),
            chips: table.chips(),
            pot: table.pot(),
        }
    }

    /// Plays the hand again. A refusal names no card, as a bot may pass it on to the players.
    pub fn replay(self, stop: &StopCheck) -> Result<Table> {
        let Setup { ranking, cards, .. } = &self.setup;
        if cards.is_empty() || ranking.rules.deck_without(cards.as_flattened().iter().copied()).is_err() {
            return Err(invalid!("its 'cards' are not different cards of its deck"));
        }
        let mut table = Table::new(self.setup)?;
        for ((player, text), number) in self.actions.iter().zip(1..) {
            stop.tick(100)?;
            if let Err(illegal) = table.play(Request::Text(text), Some(player)) {
                return Err(invalid!("action {number}: {}", illegal.in_words()[0]));
            }
        }
        if (table.chips(), table.pot()) != (self.chips, self.pot) {
            return Err(invalid!("its 'chips' and 'pot' are not what its actions come to"));
        }
        Ok(table)
    }
}
