//! The game for two players, solved by discounted counterfactual regret minimisation.
//!
//! A `plan` is a `tree` of bets with a probability for each move and hand, and a `walk` is one pass over it.
//! Its `hands` are told apart by their suit `classes`, which is exact, or only by `buckets` of strength, which
//! is far quicker. `solving` chooses among them, and a `strategy` is the result. The one that `odds_bot` plays
//! also expects opponents with `habits`.

mod buckets;
mod classes;
mod habits;
mod hands;
mod plan;
mod play;
mod rows;
mod solving;
mod strategy;
mod tree;
mod walk;

pub use strategy::Strategy;
