//! Tables at which a bot plays every seat but the first. A bot needs a `View`, so these are whole [`Table`]s.

use super::game::Game;
use super::random_source::RandomSource;
use crate::common::error::{Error, invalid};
use crate::zhajinhua::table::{Move, Name, Request, State, Table};

const LEARNER: Name = Name::Number(0);

/// Plays the learner's move at each table, and then lets `act` play the others until the learner is in turn or
/// the hand is over. Returns each state reached, and deals again where a hand is over.
pub fn play_field<E: From<Error>>(
    game: &Game,
    tables: &mut [Table],
    steps: &[Move],
    mut act: impl FnMut(&Name, &mut Table) -> Result<(), E>,
) -> Result<Vec<State>, E> {
    let (count, mut states) = (tables.len() as u64, Vec::with_capacity(tables.len()));
    for (table, &step) in tables.iter_mut().zip(steps) {
        let deal = table.setup().number;
        table.play(Request::Move(step), None).map_err(|illegal| invalid!("{}", illegal.in_words()[0]))?;
        while let Some(player) = table.turn().filter(|&player| *player != LEARNER).cloned() {
            RandomSource::in_a_deal(game.seed, deal, table.history().len(), || act(&player, table))?;
        }
        states.push(*table.state());
        if table.turn().is_none() {
            *table = game.table(deal + count)?;
        }
    }
    Ok(states)
}
