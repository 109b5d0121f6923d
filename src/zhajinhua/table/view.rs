//! What one player may know. Nothing else is ever put into a view, so no form of it can give more away.

use std::sync::Arc;

use super::action::Action;
use super::betting::Betting;
use super::event::Event;
use super::name::Name;
use crate::zhajinhua::card::Card;
use crate::zhajinhua::rules::Rules;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct View {
    /// `None` for a spectator.
    pub player: Option<Name>,
    pub hand: Option<[Card; 3]>,
    pub shown: Vec<(Name, [Card; 3])>,
    pub turn: Option<Name>,
    pub round: u64,
    pub stake: u64,
    pub pot: u64,
    /// Everyone at the table, in the order of the seats.
    pub chips: Vec<(Name, u64)>,
    /// In the order of play, from the first player of the hand.
    pub live: Vec<Name>,
    pub seen: Vec<Name>,
    pub history: Vec<Event>,
    /// Empty unless it is this player's turn.
    pub actions: Vec<Action>,
    pub rules: Rules,
    pub betting: Arc<Betting>,
}
