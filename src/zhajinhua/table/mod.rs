//! A table that is played with betting.
//!
//! `state` has the rules, and is all that a program that plays many hands needs. `session` adds names,
//! cards, a history and the next hand. What is offered, why a move is refused, and replay all follow
//! from [`State::cost`] and [`State::play`].

mod action;
mod betting;
mod event;
mod name;
mod reading;
mod record;
mod refusal;
mod session;
mod state;
mod view;
mod wording;

pub use action::{Action, Kind, Move};
pub use betting::{Betting, BettingOptions, Compare};
pub use event::{Event, EventKind};
pub use name::Name;
pub use record::Record;
pub use refusal::Illegal;
pub use session::{Request, Setup, Table};
pub use state::{Seats, State, winning_seats};
pub use view::View;
