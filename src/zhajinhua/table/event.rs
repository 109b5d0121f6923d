//! What happens at a table, as a spectator sees it.

use super::action::{Action, Kind};
use super::name::Name;
use crate::zhajinhua::card::Card;
use crate::zhajinhua::rules::{Rules, choice};

choice! {
    /// An action; or losing a comparison, showing a hand to all, or taking a part of the pot.
    EventKind {
        Look "look", Call "call", Raise "raise", Compare "compare", AllIn "all_in", Accept "accept", Refuse "refuse", Fold "fold",
        Lose "lose", Show "show", Win "win"
    }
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
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Event {
    pub kind: EventKind,
    pub player: Name,
    /// What the player paid, or for a win what they took.
    pub chips: u64,
    pub stake: Option<u64>,
    pub against: Option<Name>,
    pub hand: Option<([Card; 3], Rules)>,
}

impl Event {
    pub(super) fn new(kind: EventKind, player: &Name) -> Self {
        Self { kind, player: player.clone(), chips: 0, stake: None, against: None, hand: None }
    }

    /// The action that was taken, if this is one.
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
