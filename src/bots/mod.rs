//! Opponents for the table, and the means to train and judge them.

mod batch;
mod encoding;
pub mod equilibrium;
mod field;
mod game;
mod matches;
mod players;
pub mod policy;
mod policy_fit;
mod random_source;

pub use batch::Batch;
pub use encoding::{encode, observation_size};
pub use field::play_field;
pub use game::Game;
pub use matches::play_match;
pub use players::{Bot, Style, drawn};
pub use random_source::RandomSource;
