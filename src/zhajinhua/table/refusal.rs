//! Why a move is refused, as data. `wording` has the sentences.

use super::action::Action;
use super::name::Name;

/// None of these depends on any card, so none can give one away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    HandIsOver,
    HandIsNotOver,
    TooFewCanAnte,
    Unreadable,
    NoSuchPlayer,
    NotInHand,
    NotYourTurn,
    MustAnswer,
    NothingToAnswer,
    AlreadySeen,
    /// Holds the first round in which it may be done.
    TooEarly(u64),
    /// Holds what it costs.
    CannotPay(u64),
    /// Holds what a call costs.
    WrongPrice(u64),
    NoSuchStake,
    HighestStake,
    AgainstWhom,
    NoOpponent,
    OnlyLastTwo,
    SeenAgainstBlind,
    NoSideshow,
    NoAllIn,
    CanStillCall,
}

/// A refusal, with what is needed to explain it.
#[derive(Debug, Clone)]
pub struct Illegal {
    pub refusal: Refusal,
    /// The text or the name that was not understood.
    pub typed: String,
    /// Whose turn it is, and what they may do.
    pub turn: Option<Name>,
    pub actions: Vec<Action>,
}
