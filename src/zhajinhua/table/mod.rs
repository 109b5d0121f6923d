//! A table that is played with betting.
//!
//! `state` has the rules, and is all that a program that plays many hands needs. `hand` adds names, cards
//! and a history, and `session` adds who comes and goes, and the next hand. What is offered, why a move is
//! refused, and replay all follow from [`State::cost`] and [`State::play`].

mod action;
mod betting;
mod event;
mod hand;
mod name;
mod reading;
mod record;
mod refusal;
mod request;
mod seats;
mod session;
mod state;
mod view;
mod wording;

pub use action::{Action, Kind, Move};
pub use betting::{Betting, BettingOptions, Compare, First};
pub use event::{Event, EventKind, Limit};
pub use hand::Setup;
pub use name::{Name, ensure_usable_names};
pub use record::{Record, SessionHistory};
pub use refusal::Illegal;
pub use request::Request;
pub use seats::{Seats, seats_in};
pub use session::Table;
pub use state::State;
pub use view::View;
