//! What a player can do.

use std::fmt;

use super::name::Name;
use crate::common::error::{Result, invalid};
use crate::zhajinhua::rules::choice;

/// An action as the rules see it: by seats, and by places in `stakes`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    Look,
    Call,
    Raise(u8),
    Compare(u8),
    AllIn,
    Accept,
    Refuse,
    Fold,
    /// Showing one's own cards to all, once the hand is over.
    Show,
}

choice! {
    Kind {
        Look "look", Call "call", Raise "raise", Compare "compare", AllIn "all_in", Accept "accept", Refuse "refuse", Fold "fold",
        Show "show"
    }
}

impl Move {
    pub fn kind(self) -> Kind {
        match self {
            Self::Look => Kind::Look,
            Self::Call => Kind::Call,
            Self::Raise(_) => Kind::Raise,
            Self::Compare(_) => Kind::Compare,
            Self::AllIn => Kind::AllIn,
            Self::Accept => Kind::Accept,
            Self::Refuse => Kind::Refuse,
            Self::Fold => Kind::Fold,
            Self::Show => Kind::Show,
        }
    }
}

/// An action as players see it: by names, and in chips.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Action {
    pub(super) kind: Kind,
    pub(super) stake: Option<u64>,
    pub(super) against: Option<Name>,
    pub(super) cost: u64,
}

impl Action {
    /// A raise without a stake is to the next one, and a compare without a name is against the only choice.
    pub fn new(kind: Kind, stake: Option<u64>, against: Option<Name>, cost: u64) -> Result<Self> {
        if stake.is_some() && kind != Kind::Raise || against.is_some() && kind != Kind::Compare {
            return Err(invalid!("only a raise has a stake, and only a compare is against someone"));
        }
        Ok(Self { kind, stake, against, cost })
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn stake(&self) -> Option<u64> {
        self.stake
    }

    pub fn against(&self) -> Option<&Name> {
        self.against.as_ref()
    }

    pub fn cost(&self) -> u64 {
        self.cost
    }
}

/// Text that a table reads back.
impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.kind.name())?;
        self.stake.iter().try_for_each(|stake| write!(out, " {stake}"))?;
        self.against.iter().try_for_each(|name| write!(out, " {name}"))
    }
}
