//! Opponents for the table, and the means to train and judge them.

mod batch;
mod encoding;
pub mod equilibrium;
mod game;
mod luck;
mod matches;
mod odds_bot;
mod players;

pub use batch::Batch;
pub use encoding::{encode, observation_size};
pub use game::Game;
pub use luck::Luck;
pub use matches::play_match;
pub use players::{Bot, Style};
