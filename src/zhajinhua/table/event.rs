//! What happens at a table, as a spectator sees it.

use super::action::{Action, Kind};
use super::name::Name;
use crate::zhajinhua::card::Card;
use crate::zhajinhua::rules::{Rules, choice};

choice! {
    /// An action; or losing a comparison, showing a hand to all, taking a part of the pot, or paying a bonus.
    EventKind {
        Look "look", Call "call", Raise "raise", Compare "compare", AllIn "all_in", Accept "accept", Refuse "refuse", Fold "fold",
        Lose "lose", Show "show", Win "win", Bonus "bonus"
    }
}

choice! {
    /// What can force a showdown.
    Limit { Rounds "max_rounds", Pot "pot_limit" }
}

impl From<Kind> for EventKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Look => Self::Look,
            Kind::Call => Self::Call,
            Kind::Raise => Self::Raise,
            Kind::Compare => Self::Compare,
            Kind::AllIn => Self::AllIn,
            Kind::Accept => Self::Accept,
            Kind::Refuse => Self::Refuse,
            Kind::Fold => Self::Fold,
            Kind::Show => Self::Show,
        }
    }
}

/// Cards, and the rules that rank them.
type Shown = ([Card; 3], Rules);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Event {
    pub kind: EventKind,
    pub player: Name,
    /// What the player paid, or for a win what they took.
    pub chips: u64,
    pub stake: Option<u64>,
    pub against: Option<Name>,
    pub hand: Option<Shown>,
    /// In the first show of a showdown, the limit that forced it.
    pub limit: Option<Limit>,
}

impl Event {
    pub(super) fn new(kind: EventKind, player: &Name) -> Self {
        Self { kind, player: player.clone(), chips: 0, stake: None, against: None, hand: None, limit: None }
    }

    /// The action of this event's kind, if there is one. A forced show gives one too.
    pub fn action(&self) -> Option<Action> {
        let &(_, kind) = Kind::NAMED.iter().find(|&&(_, kind)| self.kind == kind.into())?;
        Some(Action {
            kind,
            stake: self.stake,
            against: self.against.clone().filter(|_| kind == Kind::Compare),
            cost: self.chips,
        })
    }
}
