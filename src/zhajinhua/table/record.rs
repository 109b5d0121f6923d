//! A table as data that can be stored: how its hand began, the actions since, and who has come and gone.

use super::event::EventKind;
use super::hand::Setup;
use super::name::Name;
use super::refusal::Illegal;
use super::request::Request;
use super::seats::seats_in;
use super::session::Table;
use crate::common::error::{Error, Result, invalid};
use crate::common::parallel::StopCheck;

pub struct Record {
    pub setup: Setup,
    /// Who did what, as text that [`Table::play`] reads.
    pub actions: Vec<(Name, String)>,
    /// What the actions must come to, by place in the setup's names.
    pub chips: Vec<u64>,
    pub pot: u64,
    pub evening: SessionHistory,
}

/// What earlier hands, and players joining or leaving, have led to (since format 2). It keeps no log, so it
/// does not grow.
#[derive(Default)]
pub struct SessionHistory {
    /// Each name's gain before this hand.
    pub totals: Vec<(Name, i128)>,
    /// Who has left since the hand began.
    pub left: Vec<Name>,
    /// Who was dealt in and left before the hand's end, and so pays no bonus.
    pub left_early: Vec<Name>,
    /// Who has joined since the hand began, and the chips that they brought.
    pub joined: Vec<(Name, u64)>,
    /// The chips that the others have added since then.
    pub added: Vec<(Name, u64)>,
}

fn chips_by_place(table: &Table) -> Vec<u64> {
    (0..table.setup().names.len()).map(|place| table.hand.chips(place)).collect()
}

impl Record {
    pub fn of(table: &Table) -> Self {
        let (hand, mut is_over) = (&table.hand, false);
        let chosen = hand.history.iter().filter(|event| {
            is_over |= event.kind == EventKind::Win;
            is_over || event.kind != EventKind::Show
        });
        let actions = chosen.filter_map(|event| Some((event.player.clone(), event.action()?.to_string())));
        let has_left = |place: &usize| table.players.iter().all(|player| player.place != Some(*place));
        let brought = |has_joined: bool| {
            let players = table.players.iter().filter(|player| player.place.is_none() == has_joined);
            players
                .filter(|player| has_joined || player.added > 0)
                .map(|player| (player.name.clone(), player.added))
                .collect()
        };
        let evening = SessionHistory {
            totals: table.earlier_totals.clone(),
            left: (0..hand.setup.names.len())
                .filter(has_left)
                .map(|place| hand.setup.names[place].clone())
                .collect(),
            left_early: hand.names_of(((1 << hand.places.len()) - 1) & !hand.state.present()),
            joined: brought(true),
            added: brought(false),
        };
        Self {
            setup: hand.setup.clone(),
            actions: actions.collect(),
            chips: chips_by_place(table),
            pot: table.pot(),
            evening,
        }
    }

    /// Plays the hand again. A refusal names no card, as a bot may pass it on to the players.
    pub fn replay(self, stop: &StopCheck) -> Result<Table> {
        let Setup { ranking, cards, .. } = &self.setup;
        if cards.is_empty() || ranking.rules.deck_without(cards.as_flattened().iter().copied()).is_err() {
            return Err(invalid!("its 'cards' are not different cards of its deck"));
        }
        let (mut table, SessionHistory { totals, left, left_early, joined, added }) =
            (Table::new(self.setup)?, self.evening);
        // Leaving early changes only the bonus at the end, so it may as well come first.
        for seat in seats_in(table.hand.state.present()) {
            if left_early.contains(table.hand.name(seat)) {
                table.hand.state.leave(seat);
            }
        }
        for ((player, text), number) in self.actions.iter().zip(1..) {
            stop.tick(100)?;
            if let Err(illegal) = table.play(Request::Text(text), Some(player)) {
                return Err(invalid!("action {number}: {}", illegal.in_words()[0]));
            }
        }
        if (chips_by_place(&table), table.pot()) != (self.chips, self.pot) {
            return Err(invalid!("its 'chips' and 'pot' are not what its actions come to"));
        }
        let unsound = |_: Box<Illegal>| -> Error {
            invalid!("its 'left', 'joined' and 'added' do not fit its players")
        };
        left.iter().try_for_each(|name| table.leave(name).map(drop).map_err(unsound))?;
        joined.into_iter().try_for_each(|(name, chips)| table.join(name, chips).map_err(unsound)?)?;
        added.iter().try_for_each(|(name, chips)| table.add_chips(name, *chips).map_err(unsound)?)?;
        table.earlier_totals = totals;
        Ok(table)
    }
}
