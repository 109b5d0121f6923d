//! Why a move is refused, as data. `wording` has the sentences.

use super::action::Action;
use super::name::Name;

/// None of these depends on any card, so none can give one away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    HandIsOver,
    /// A show that names no player, when nobody is in turn.
    WhoShows,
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
    /// Holds the chips of a bet that is neither a call nor a raise.
    NoSuchPrice(u64),
    NoSuchStake,
    HighestStake,
    AgainstWhom,
    NoOpponent,
    OnlyLastTwo,
    SeenAgainstBlind,
    NoSideshow,
    NoAllIn,
    CanStillCall,
    MustLook,
    AlreadyShown,
    NameTaken,
    TableFull,
}

impl Refusal {
    /// `IllegalAction.reason`. Programs depend on these, so they never change.
    pub fn code(self) -> &'static str {
        match self {
            Self::HandIsOver | Self::WhoShows => "hand_is_over",
            Self::HandIsNotOver => "hand_is_not_over",
            Self::TooFewCanAnte => "too_few_can_ante",
            Self::Unreadable => "unreadable",
            Self::NoSuchPlayer => "no_such_player",
            Self::NotInHand => "not_in_hand",
            Self::NotYourTurn => "not_your_turn",
            Self::MustAnswer => "must_answer",
            Self::NothingToAnswer => "nothing_to_answer",
            Self::AlreadySeen => "already_seen",
            Self::TooEarly(_) => "too_early",
            Self::CannotPay(_) => "cannot_pay",
            Self::WrongPrice(_) | Self::NoSuchPrice(_) => "wrong_price",
            Self::NoSuchStake => "no_such_stake",
            Self::HighestStake => "highest_stake",
            Self::AgainstWhom => "against_whom",
            Self::NoOpponent => "no_opponent",
            Self::OnlyLastTwo => "only_last_two",
            Self::SeenAgainstBlind => "seen_against_blind",
            Self::NoSideshow => "no_sideshow",
            Self::NoAllIn => "no_all_in",
            Self::CanStillCall => "can_still_call",
            Self::MustLook => "must_look",
            Self::AlreadyShown => "already_shown",
            Self::NameTaken => "name_taken",
            Self::TableFull => "table_full",
        }
    }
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
