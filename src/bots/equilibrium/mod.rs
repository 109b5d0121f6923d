//! The game for two players, solved by discounted counterfactual regret minimisation.

mod classes;
mod strategy;
mod tree;
mod walk;

pub use strategy::Strategy;
